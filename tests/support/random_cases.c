/* Seeded random data and calls. */
#include "cases.h"

double random_real(uint64_t *seed, char type, data_kind data)
{
    const bool single = is_single(type);
    const double specials[] = {NAN,
                               INFINITY,
                               0,
                               1,
                               single ? FLT_MAX : DBL_MAX,
                               single ? FLT_MIN : DBL_MIN,
                               (single ? FLT_TRUE_MIN : DBL_TRUE_MIN) * 3};
    if (is_sixteen(type) && (data == SPECIAL || data == SPREAD)) {
        const uint16_t infinity = type == 'h' ? 0x7c00 : 0x7f80, edges[] = {0, 3, infinity - 1, infinity, infinity + 1};
        const uint16_t bits = data == SPREAD ? random_in(seed, 0, infinity - 1) : edges[random_in(seed, 0, 4)];
        if (data == SPREAD || random_in(seed, 0, 3) == 0)
            return copysign(get_real(type, &bits, 0), random_unit(seed));
    }
    double x = random_unit(seed);
    if (data == SPECIAL && random_in(seed, 0, 3) == 0)
        x = copysign(specials[random_in(seed, 0, COUNT_OF(specials) - 1)], x);
    else if (data == SPREAD)
        x = ldexp(x * 0.999, (int)(single ? random_in(seed, -149, 128) : random_in(seed, -1074, 1024)));
    else if (data == TIES)
        x = (double)random_in(seed, -3, 3);
    return rounded_to(format_of(type), x);
}

void ill_conditioned(uint64_t *seed, char type, int64_t n, void *x, void *y)
{
    const int parts = parts_of(type);
    for (int64_t i = 0; i < (n + 1) / 2 * parts; i++) {
        const int64_t mirror = (n - 1 - i / parts) * parts + i % parts;
        const double u = ldexp(random_unit(seed), (int)random_in(seed, 0,
                                                                 type == 'h'       ? 14
                                                                 : is_single(type) ? 40
                                                                                   : 100));
        const double v = random_unit(seed);
        set_real(type, x, i, u);
        set_real(type, x, mirror, -u);
        set_real(type, y, i, v);
        set_real(type, y, mirror, v);
    }
    for (int64_t i = 0; i < 40; i++) { /* leave a small remainder */
        set_real(type, x, i, random_unit(seed));
        set_real(type, x, (n - 1 - i / parts) * parts + i % parts, random_unit(seed));
    }
}

test_case random_case(uint64_t *seed)
{
    test_case c = {&routines[random_in(seed, 0, routine_count - 1)], .seed = random_bits(seed)};
    const kind_traits *kind = &traits[c.r->kind];
    const int64_t scale = random_in(seed, 0, 99);
    c.n = random_in(seed, -1, scale < 70 ? 40 : scale < 97 ? 600 : 12000);
    c.device_scalars = random_in(seed, 0, 1);
    c.data = (data_kind)random_in(seed, 0, DATA_KINDS - 1);
    c.batch = c.r->batched && random_in(seed, 0, 3) == 0 ? random_in(seed, 1, c.n < 40 ? 40 : 4) : 0;

    const bool contiguous = random_in(seed, 0, 2) == 0, aligned_alike = random_in(seed, 0, 1);
    for (int v = 0; v < kind->vectors; v++) {
        c.inc[v] = contiguous ? 1 : random_in(seed, kind->positive_stride ? -1 : -3, 4);
        c.offset[v] = v > 0 && aligned_alike ? c.offset[0] : (int)(random_in(seed, 0, 1) * random_in(seed, 0, 33));
        c.same_as[v] = v > 0 && random_in(seed, 0, 9) == 0 ? (int)random_in(seed, 1, v) : 0;
        const int64_t extent = c.n > 0 ? (c.n - 1) * llabs(c.inc[v]) + 1 : 1;
        c.dist[v] = (extent + random_in(seed, 0, 1) * random_in(seed, 0, 5)) * (random_in(seed, 0, 5) ? 1 : -1);
        if (c.batch && c.batch <= llabs(c.inc[v]) && random_in(seed, 0, 1))
            c.dist[v] = 1; /* members that interleave */
    }
    if (c.batch && !c.same_as[1] && !(kind->writes & 1) && random_in(seed, 0, 3) == 0)
        c.dist[0] = 0;
    if (parts_of(c.r->type) == 2 && random_in(seed, 0, 3) == 0)
        c.loose = (unsigned)random_in(seed, 1, 15);
    return c;
}
