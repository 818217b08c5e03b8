/** What the origins of snapshots have in common. */
@NullMarked
package dev.plimsoll.source;

import org.jspecify.annotations.NullMarked;
