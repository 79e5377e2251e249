/* CSV as RFC 4180 quotes it, on standard output. */
#pragma once

/* One cell, after a comma unless it is the first of its row. NULL is an empty cell. Text that a
 * spreadsheet would take for a formula gets a leading apostrophe. */
void csv_print_text(const char *text, int column);

/* Empty for NAN. */
void csv_print_number(double number, int column);
