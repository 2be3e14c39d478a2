/* The search that lets the CPU blend a band without looking at every quad. */
#include "render/scene.h"
#include "support/test.h"

enum { MOST_QUADS = 600, SIDE = 1000 };

static vw_rect random_rect_near(int x, int y, int reach)
{
    return (vw_rect){x + random_int(0, reach), y + random_int(0, reach), random_int(0, reach),
                     random_int(0, reach)};
}

/* In clusters, as tiles give them. */
static void scatter(scene_quad *quads, size_t count)
{
    int x = 0;
    int y = 0;
    for (size_t i = 0; i < count; i++) {
        if (random_one_in(15)) {
            x = random_int(0, SIDE);
            y = random_int(0, SIDE);
        }
        quads[i].clip = random_rect_near(x, y, random_one_in(100) ? SIDE : 40);
    }
}

static void finds_exactly_the_quads_that_meet_a_rectangle_in_order(void **state)
{
    (void)state;
    static scene_quad quads[MOST_QUADS];
    for (int round = 0; round < test_rounds(2000); round++) {
        test_context("round %d", round);
        const size_t count = (size_t)random_int(0, random_one_in(2) ? 9 : MOST_QUADS);
        scatter(quads, count);
        quads_bound_runs(quads, count);
        const vw_rect rect = random_rect_near(0, 0, random_one_in(4) ? 40 : SIDE);
        quad_search search = {quads, count, .rect = rect};
        for (size_t i = 0; i < count; i++) {
            if (!rect_is_empty(rect_intersect(quads[i].clip, rect)))
                CHECK(quads_next(&search) == &quads[i]);
        }
        CHECK(!quads_next(&search));
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(finds_exactly_the_quads_that_meet_a_rectangle_in_order),
    };
    return RUN_TESTS(tests, argc, argv);
}
