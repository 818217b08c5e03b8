/** Results as text: tables, JSON, CSV and postmortems. */
@NullMarked
package dev.plimsoll.report;

import org.jspecify.annotations.NullMarked;
