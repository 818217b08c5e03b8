/** The Export dialog: charts, history charts and postmortems, with a preview. */
@NullMarked
package dev.plimsoll.ui.export;

import org.jspecify.annotations.NullMarked;
