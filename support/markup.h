/* Writes a user's text so that a page or a paper shows it as typed. Control characters become
 * spaces. */
#pragma once

#include <stdio.h>

/* For an element's content or a quoted attribute. */
void html_write_text(FILE *file, const char *text);

/* For a heading, a paragraph or a table cell of GitHub's Markdown, anywhere but at the start of a
 * line. */
void markdown_write_text(FILE *file, const char *text);

/* For LaTeX's running text, with no package. A character that pdfLaTeX would refuse is written as
 * its number, such as [U+4E2D]. */
void latex_write_text(FILE *file, const char *text);

/* One word of a shell's command line, quoted if it must be. */
void shell_write_word(FILE *file, const char *word);
