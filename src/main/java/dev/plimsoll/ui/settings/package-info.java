/** What the window remembers between runs. */
@NullMarked
package dev.plimsoll.ui.settings;

import org.jspecify.annotations.NullMarked;
