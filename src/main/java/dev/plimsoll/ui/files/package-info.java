/** Opening, dropping and pasting saved evidence, and the account of what was read. */
@NullMarked
package dev.plimsoll.ui.files;

import org.jspecify.annotations.NullMarked;
