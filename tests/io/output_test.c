#include "support/failures.h"

#include <biomeblend/io.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char scratch[64];

static void enter_scratch(void) {
    (void)snprintf(scratch, sizeof scratch, "/tmp/biomeblend-test-XXXXXX");
    assert_non_null(mkdtemp(scratch));
    assert_int_equal(chdir(scratch), 0);
}

/* Removes the entries, which end with NULL. Nothing else may be left, not even hidden. */
static void leave_scratch(const char *const *entries) {
    for (; *entries; entries++) assert_that(remove(*entries) == 0, "cannot remove %s", *entries);
    assert_int_equal(chdir("/"), 0);
    assert_int_equal(rmdir(scratch), 0);
}

static void assert_holds(const char *path, const char *text) {
    char read[32] = "";
    FILE *file = fopen(path, "rb");
    assert_that(file, "there is no %s", path);
    assert_int_equal(fread(read, 1, sizeof read - 1, file), strlen(text));
    assert_int_equal(fclose(file), 0);
    assert_string_equal(read, text);
}

/* Writes past this size fail as they do on a full disk. */
static void limit_file_size(rlim_t size) {
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = BB_MIN(size, limit.rlim_max);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

TEST(a_full_disk_is_an_error_and_the_old_file_stays) {
    static const char zeros[100000];
    enter_scratch();
    assert_ok(bb_save_bytes("gr\xc3\xbcn", "old", 3, &test_error));
    /* The small one fails only when it is flushed. */
    for (size_t size = 100; size <= sizeof zeros; size *= 1000) {
        limit_file_size(10);
        const bb_result result = bb_save_bytes("gr\xc3\xbcn", zeros, size, &test_error);
        limit_file_size(RLIM_INFINITY);
        assert_refused(result, BB_ERROR_FILE, "gr\xc3\xbcn: cannot write");
        assert_holds("gr\xc3\xbcn", "old");
    }
    leave_scratch((const char *[]){"gr\xc3\xbcn", NULL});
}

TEST(saving_keeps_links_and_permissions) {
    enter_scratch();
    assert_ok(bb_save_bytes("file", "old", 3, &test_error));
    assert_int_equal(chmod("file", 0600), 0);
    assert_int_equal(symlink("file", "link"), 0);
    assert_ok(bb_save_bytes("link", "new", 3, &test_error));
    assert_holds("file", "new");
    struct stat status;
    assert_int_equal(stat("file", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_refused(bb_save_bytes("missing/file", "x", 1, &test_error), BB_ERROR_FILE, "missing/file");
    assert_refused(bb_save_bytes(".", "x", 1, &test_error), BB_ERROR_FILE, "directory");
    leave_scratch((const char *[]){"file", "link", NULL});
}

TEST(a_folders_files_appear_together_or_not_at_all) {
    enter_scratch();
    for (int commits = 1; commits >= 0; commits--) {
        bb_folder *folder = NULL;
        assert_ok(bb_folder_open("a/b", NULL, &folder, &test_error));
        assert_ok(bb_folder_add(folder, "one", commits ? "1" : "x", 1, &test_error));
        assert_ok(bb_folder_add(folder, "two", commits ? "2" : "x", 1, &test_error));
        assert_refused(bb_folder_add(folder, "two", "x", 1, &test_error), BB_ERROR_INVALID, "twice");
        assert_refused(bb_folder_add(folder, "../out", "x", 1, &test_error), BB_ERROR_INVALID, "no folder");
        if (commits) assert_int_not_equal(access("a/b/one", F_OK), 0);
        if (commits) assert_ok(bb_folder_commit(folder, &test_error));
        bb_folder_close(folder);
        assert_holds("a/b/one", "1");
        assert_holds("a/b/two", "2");
    }
    leave_scratch((const char *[]){"a/b/one", "a/b/two", "a/b", "a", NULL});
}

TEST(maps_that_do_not_fit_leave_nothing) {
    enter_scratch();
    bb_context *context = test_context(1, 0, "grassland");
    const bb_maps_desc desc = {.grid = {.count_x = 65, .count_z = 65}, .kinds = BB_MAPS_MASKS | BB_MAPS_RAW};
    limit_file_size(65 * 65 * 2 - 1);
    const bb_result result = bb_save_maps(context, &desc, "maps", &test_error);
    limit_file_size(RLIM_INFINITY);
    assert_refused(result, BB_ERROR_FILE, "maps/height.raw: cannot write");
    bb_context_destroy(context);
    leave_scratch((const char *[]){"maps", NULL});
}

TEST(a_long_path_leaves_room_for_the_cause) {
    char path[2000] = "";
    for (size_t i = 0; i < sizeof path - 1; i++) path[i] = i % 8 == 3 ? '/' : 'x';
    bb_definitions *read = NULL;
    assert_refused(bb_load_definitions(path, NULL, &read, &test_error), BB_ERROR_FILE, "No such file");
    assert_refused(bb_parse_definitions("{}", 2, path, NULL, &read, &test_error), BB_ERROR_FORMAT,
                   "id is missing");
}

static bb_result try_replacing(const bb_allocator *allocator, const void *name) {
    bb_folder *folder = NULL;
    bb_result result = bb_folder_open(".", allocator, &folder, &test_error);
    if (result == BB_OK) result = bb_folder_add(folder, name, "new", 3, &test_error);
    if (result == BB_OK) result = bb_folder_commit(folder, &test_error);
    bb_folder_close(folder);
    assert_holds(name, result == BB_OK ? "new" : "old");
    return result;
}

TEST(running_out_of_memory_leaves_the_folder_as_it_was) {
    enter_scratch();
    assert_ok(bb_save_bytes("file", "old", 3, &test_error));
    fail_each_allocation(try_replacing, "file");
    leave_scratch((const char *[]){"file", NULL});
}

RUN_TESTS(cmocka_unit_test(running_out_of_memory_leaves_the_folder_as_it_was),
          cmocka_unit_test(a_full_disk_is_an_error_and_the_old_file_stays),
          cmocka_unit_test(saving_keeps_links_and_permissions),
          cmocka_unit_test(a_folders_files_appear_together_or_not_at_all),
          cmocka_unit_test(maps_that_do_not_fit_leave_nothing),
          cmocka_unit_test(a_long_path_leaves_room_for_the_cause))
