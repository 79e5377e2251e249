#include "harness/analysis/tracking/paired.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/basics.h"
#include "support/interrupt.h"
#include "support/memory.h"
#include "support/terminal.h"

enum {
    ROUNDS_MIN = 6 /* fewer pairs cannot show their own scatter */
};

/* Where a run leaves its results and its messages. */
struct scratch {
    char folder[PATH_MAX], results[PATH_MAX + 16], log[PATH_MAX + 16];
};

static bool scratch_make(struct scratch *scratch, struct error *error)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : P_tmpdir;
    SET_TEXT(scratch->folder, "%s/swbench-XXXXXX", parent);
    if (!mkdtemp(scratch->folder))
        return fail(error, "cannot make a folder in %s: %s", parent, strerror(errno));
    SET_TEXT(scratch->results, "%s/results.json", scratch->folder);
    SET_TEXT(scratch->log, "%s/log", scratch->folder);
    return true;
}

static void scratch_remove(const struct scratch *scratch)
{
    unlink(scratch->results);
    unlink(scratch->log);
    rmdir(scratch->folder);
}

static bool names_preset(const struct paired_setup *setup)
{
    for (int i = 0; i < setup->run_word_count; i++)
        if (strncmp(setup->run_words[i], "--preset", strlen("--preset")) == 0)
            return true;
    return false;
}

static char **command_line(const struct paired_setup *setup, struct scratch *scratch,
                           struct error *error)
{
    char *const opening[] = {NULL, "run", "--preset", "ci"};
    const size_t count = (size_t)setup->run_word_count;
    char **words = allocate(COUNT_OF(opening) + count + 3, sizeof *words, error);
    if (words) {
        char **end = mempcpy(words, opening, sizeof opening);
        end -= names_preset(setup) ? 2 : 0;
        end = mempcpy(end, setup->run_words, count * sizeof *words);
        end[0] = "-o";
        end[1] = scratch->results;
    }
    return words;
}

static bool spawn_and_wait(char *const *words, const char *log, int *status, struct error *error)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    pid_t process;
    const int problem = posix_spawn(&process, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (problem)
        return fail_input(error, "cannot be run (--paired takes two swbench binaries): %s",
                          strerror(problem));
    return waitpid(process, status, 0) == process ||
           fail(error, "cannot wait for it: %s", strerror(errno));
}

static bool fail_with_log(const char *log, int status, struct error *error)
{
    if (WIFSIGNALED(status))
        return fail(error, "was killed: %s", strsignal(WTERMSIG(status)));

    char last_line[sizeof error->message] = "it wrote no results";
    FILE *file = fopen(log, "re");
    while (file && fgets(last_line, sizeof last_line, file))
        last_line[strcspn(last_line, "\n")] = '\0';
    if (file)
        fclose(file);
    error_set(error, WEXITSTATUS(status) == EXIT_USAGE ? ERROR_INPUT : ERROR_FAILED,
              "exited with status %d: %s", WEXITSTATUS(status), last_line);
    return false;
}

static void pass_on_warnings(const char *log)
{
    char line[2048];
    FILE *file = fopen(log, "re");
    while (file && fgets(line, sizeof line, file))
        if (strncmp(line, WARNING_PREFIX, strlen(WARNING_PREFIX)) == 0)
            fputs(line, stderr);
    if (file)
        fclose(file);
}

/* A run in which a configuration failed exits with 1, and its results say the rest. */
static bool run_once(char *const *words, const struct scratch *scratch, struct results *results,
                     struct error *error)
{
    int status;
    unlink(scratch->results);
    if (!spawn_and_wait(words, scratch->log, &status, error) || !interrupt_check(error))
        return false;
    if (!WIFEXITED(status) || WEXITSTATUS(status) > EXIT_FAILED || access(scratch->results, F_OK))
        return fail_with_log(scratch->log, status, error);

    const size_t known_runs = results->run_count;
    if (!results_read(results, scratch->results, error))
        return false;
    return (results->run_count > known_runs && results->runs[results->run_count - 1].complete) ||
           fail_with_log(scratch->log, status, error);
}

/* Each side goes first in turn, so that a steady drift favours neither. */
static bool run_round(const struct paired_setup *setup, long round, char **words,
                      const struct scratch *scratch, struct results results[2], struct error *error)
{
    for (long turn = 0; turn < 2; turn++) {
        const long side = (round + turn) % 2;
        words[0] = setup->programs[side];
        if (!run_once(words, scratch, &results[side], error)) {
            error_prefix(error, "%s", words[0]);
            return false;
        }
        if (round == 1 && side == 1) /* every run has the same input */
            pass_on_warnings(scratch->log);
    }
    return true;
}

/* Whether more rounds could still move a configuration to the other side of the threshold. */
static bool is_open(const struct difference *difference, const struct comparison_rules *rules)
{
    return has_change(difference->verdict) && !is_regression(difference->verdict, rules) &&
           difference_gain(difference).low < -rules->thresholds[difference->metric];
}

/* Every look is another chance for noise, so stopping for one takes more than its verdict does. */
static bool is_plain_regression(const struct difference *difference,
                                const struct comparison_rules *rules)
{
    return is_regression(difference->verdict, rules) &&
           (!has_change(difference->verdict) ||
            difference_gain(difference).high < -rules->thresholds[difference->metric] / 2);
}

/* Reports on the round, and says whether the answer is now known. */
static bool review_round(const struct paired_setup *setup, long round,
                         const struct results results[2], bool *is_decided, struct error *error)
{
    struct comparison comparison;
    const bool made = comparison_make(&comparison, &results[0], &results[1], setup->rules, error);
    size_t open_count = 0;
    bool has_regressed = false;
    for (size_t i = 0; made && i < comparison.count; i++) {
        open_count += is_open(&comparison.differences[i], &setup->rules);
        has_regressed |= is_plain_regression(&comparison.differences[i], &setup->rules);
    }
    comparison_free(&comparison);
    if (made)
        fprintf(stderr, "round %ld of at most %ld: %zu undecided\n", round, setup->rounds_max,
                open_count);
    /* After an even round, each side has gone first equally often. */
    *is_decided = round >= ROUNDS_MIN && round % 2 == 0 && (open_count == 0 || has_regressed);
    return made;
}

bool paired_measure(const struct paired_setup *setup, struct results results[2],
                    struct error *error)
{
    struct scratch scratch;
    interrupt_catch();
    if (!scratch_make(&scratch, error))
        return false;
    char **words = command_line(setup, &scratch, error);
    bool going = words != NULL, is_decided = false;
    for (long round = 1; going && !is_decided && round <= setup->rounds_max; round++)
        going = run_round(setup, round, words, &scratch, results, error) &&
                review_round(setup, round, results, &is_decided, error);
    free(words);
    scratch_remove(&scratch);
    return going;
}
