/** The postmortem: what happened in a range of time, as a document in HTML or Markdown. */
@NullMarked
package dev.plimsoll.report.postmortem;

import org.jspecify.annotations.NullMarked;
