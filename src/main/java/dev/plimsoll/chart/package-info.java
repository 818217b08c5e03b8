/**
 * Ledgers as JFreeChart charts, and those as PNG and SVG. Screen and export draw the same chart.
 */
@NullMarked
package dev.plimsoll.chart;

import org.jspecify.annotations.NullMarked;
