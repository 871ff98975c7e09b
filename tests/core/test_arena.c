/* The allocator, in both of its modes. */
#include "base/buffer.h"
#include "base/random.h"
#include "support/testing.h"

#include <string.h>

enum {
    REGION_BYTES = 1024 * 1024
};

typedef union {
    Arena arena;
    char bytes[REGION_BYTES];
} Region;

static Region region;
static const ArenaMode MODES[] = {ARENA_REGION, ARENA_PASS_THROUGH};

static Pool fresh_pool(ArenaMode mode) {
    arena_init(&region.arena, mode, sizeof region);
    return (Pool){.arena = &region.arena};
}

TEST(sizes_round_up_to_jemalloc_classes) {
    static const size_t CLASSES[] = {0,   8,   16,  24,  32,  40,  48,  56,  64,  80,  96,
                                     112, 128, 160, 192, 224, 256, 320, 384, 448, 512, 640};
    for (size_t i = 1; i < COUNT_OF(CLASSES); i++) {
        assert_int_equal(size_class(CLASSES[i - 1] + 1), CLASSES[i]);
        assert_int_equal(size_class(CLASSES[i]), CLASSES[i]);
    }
    assert_int_equal(size_class(0), 0);
    assert_int_equal(size_class(1024 * 1024 + 1), 1280 * 1024);
}

typedef struct {
    uint8_t *data;
    size_t size;
} Block;

/* Each block is filled with its own index, so an overlap or a lost byte shows. */
static void churn(Pool *pool) {
    Block blocks[64] = {0};
    Random random = {1};
    size_t expected = 0;
    for (size_t turn = 0; turn < 5000; turn++) {
        const uint8_t index = (uint8_t)random_below(&random, COUNT_OF(blocks));
        Block *const block = &blocks[index];
        const size_t size = random_below(&random, 3) == 0 ? 0 : 1 + random_below(&random, 700);
        if (size == 0) {
            pool_free(pool, block->data, block->size);
            block->data = NULL;
        } else {
            block->data = pool_resize(pool, block->data, block->size, size);
            for (size_t i = 0; i < size && i < block->size; i++) {
                assert_int_equal(block->data[i], index);
            }
            assert_int_equal((uintptr_t)block->data % 8, 0);
            memset(block->data, index, size);
        }
        expected = expected - size_class(block->size) + size_class(size);
        block->size = size;
        assert_int_equal(pool->used, expected);
    }
}

TEST(blocks_keep_their_bytes_and_are_counted) {
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        Pool pool = fresh_pool(MODES[i]);
        churn(&pool);
        arena_reset(pool.arena);
        assert_int_equal(pool.arena->used, sizeof(Arena));
    }
}

TEST(a_freed_block_serves_its_class_again) {
    Pool pool = fresh_pool(ARENA_REGION);
    void *const block = pool_alloc(&pool, 65);
    pool_free(&pool, block, 65);
    assert_ptr_not_equal(pool_alloc(&pool, 81), block);
    assert_ptr_equal(pool_alloc(&pool, 80), block);
}

TEST(copying_the_region_back_restores_it) {
    static Region saved;
    Pool pool = fresh_pool(ARENA_REGION);
    Buffer *const text = pool_alloc_zeroed(&pool, sizeof *text);
    text->pool = &pool;
    buffer_append(text, bytes_of("before"));
    const size_t used = region.arena.used;
    memcpy(&saved, &region, used);
    const void *const next = pool_alloc(&pool, 100);
    buffer_insert(text, 0, bytes_of("long "));
    assert_bytes(buffer_bytes(text), "long before");

    memcpy(&region, &saved, used);
    assert_bytes(buffer_bytes(text), "before");
    assert_ptr_equal(pool_alloc(&pool, 100), next);
}

static bool escapes(Pool *pool, size_t size) {
    static jmp_buf escape;
    pool->arena->escape = &escape;
    if (setjmp(escape) == ARENA_FULL) {
        return true;
    }
    pool_alloc(pool, size);
    return false;
}

TEST(a_full_arena_jumps_to_its_escape) {
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        Pool pool = fresh_pool(MODES[i]);
        assert_false(escapes(&pool, REGION_BYTES / 2));
        assert_true(escapes(&pool, REGION_BYTES / 2));
        assert_true(escapes(&pool, SIZE_MAX));
        arena_reset(pool.arena);
        assert_false(escapes(&pool, REGION_BYTES / 2));
        arena_reset(pool.arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_round_up_to_jemalloc_classes),
        cmocka_unit_test(blocks_keep_their_bytes_and_are_counted),
        cmocka_unit_test(a_freed_block_serves_its_class_again),
        cmocka_unit_test(copying_the_region_back_restores_it),
        cmocka_unit_test(a_full_arena_jumps_to_its_escape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
