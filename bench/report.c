/* The table on the terminal, and the CSV file. */
#include "bench.h"

#include <errno.h>
#include <unistd.h>

static FILE *csv;
static bool quiet;
static double copy_rate; /* GB/s */

void report_start(const char *csv_path, bool table_off)
{
    quiet = table_off;
    if (csv_path && !(csv = fopen(csv_path, "w")))
        die("cannot write %s: %s", csv_path, strerror(errno));
    if (csv)
        fputs("routine,n,incx,incy,offx,offy,batch,gap,scalars,timing,bytes,vecblas_us,rival_us,other,other_us,threads,"
              "spread,mode\n",
              csv);

    outcome copy = {0};
    run_ceiling(&(bench_case){"memcpy", machine.gpu ? 1 << 28 : 1 << 25}, &copy);
    copy_rate = (double)copy.bytes / copy.other * 1e-3;
    printf("On %s, where %s moves %.0f GB/s. Each case is verified before it is timed.\n", machine.name,
           copy.other_name, copy_rate);
    if (quiet)
        return;
    puts("In a name, cg is a step of conjugate gradients, and csr_cg is the step with its sparse product.");
    if (machine.gpu)
        puts("NVIDIA's time is cuBLAS's, with cuSPARSE for a sparse product.");
    printf("\n%-22s %10s %11s %7s %8s %-7s %-6s %10s %7s %6s %10s %8s\n", "routine", "n", "strides", "offsets", "batch",
           "scalars", "timing", "us", "GB/s", "% copy",
           machine.gpu     ? "NVIDIA us"
           : HAVE_OPENBLAS ? "OpenBLAS"
                           : "loop us",
           "speed-up");
}

static void optional_integer(bool present, int64_t x) { fprintf(csv, present ? ",%" PRId64 : ",", x); }
static void optional_time(double x) { fprintf(csv, x >= 1 ? ",%.3f" : x > 0 ? ",%.4f" : ",", x); }

static void write_csv(const bench_case *c, const outcome *out, const char *scalars)
{
    fprintf(csv, "%s,%" PRId64, c->routine, c->n);
    for (int v = 0; v < 2; v++)
        optional_integer(out->vectors > v, c->inc[v]);
    for (int v = 0; v < 2; v++)
        optional_integer(out->vectors > v || c->offset[v], c->offset[v]);
    optional_integer(c->batch, c->batch);
    optional_integer(c->batch, c->gap);
    fprintf(csv, ",%s,%s,%" PRId64, scalars, timing_names[c->timing], out->bytes);
    optional_time(out->ours);
    optional_time(out->rival);
    fprintf(csv, ",%s", out->other > 0 ? out->other_name : "");
    optional_time(out->other);
    optional_integer(!machine.gpu, c->threads);
    optional_integer(c->spread, c->spread);
    fprintf(csv, ",%s\n", out->has_mode ? mode_names[c->mode] : "");
    fflush(csv);
}

static void print_row(const bench_case *c, const outcome *out, const char *scalars)
{
    char strides[48] = "", offsets[32] = "", batch[24] = "";
    if (out->vectors) {
        snprintf(strides, sizeof strides, out->vectors > 1 ? "%" PRId64 ":%" PRId64 : "%" PRId64, c->inc[0], c->inc[1]);
        snprintf(offsets, sizeof offsets, out->vectors > 1 ? "%d:%d" : "%d", c->offset[0], c->offset[1]);
    }
    if (c->batch)
        snprintf(batch, sizeof batch, "%" PRId64, c->batch);
    const double time = out->ours > 0 ? out->ours : out->other, rate = (double)out->bytes / time * 1e-3;
    const double rival = machine.gpu || HAVE_OPENBLAS ? out->rival : out->other;
    printf("%-22s %10" PRId64 " %11s %7s %8s %-7s %-6s %10.2f %7.1f %6.1f", c->routine, c->n, strides, offsets, batch,
           scalars, timing_names[c->timing], time, rate, 100 * rate / copy_rate);
    if (rival > 0 && out->ours > 0)
        printf(" %10.2f %7.2fx", rival, rival / time);
    if (out->ours > 0 && out->other > 0 && out->other != rival)
        printf("  (%s: %.2f us)", out->other_name, out->other);
    if (c->threads > 1)
        printf("  (%d threads)", c->threads);
    if (c->spread)
        printf("  (spread %d)", c->spread);
    if (out->has_mode)
        printf("  (%s)", mode_names[c->mode]);
    putchar('\n');
    fflush(stdout);
}

void report(const bench_case *c, const outcome *out, int done, int total)
{
    const bool terminal = isatty(STDERR_FILENO);
    if (terminal)
        fputs("\r\033[K", stderr);
    if (out) {
        const char *scalars = !out->has_scalars ? "" : c->device_scalars ? "device" : "host";
        if (csv)
            write_csv(c, out, scalars);
        if (!quiet)
            print_row(c, out, scalars);
    }
    if (terminal && done < total)
        fprintf(stderr, "%d%% done", 100 * done / total);
    else if (quiet && 10 * done / total != 10 * (done - 1) / total)
        fprintf(stderr, "%d%% done\n", 100 * done / total);
}

void report_end(void)
{
    if (csv && (ferror(csv) | fclose(csv)))
        die("cannot write the CSV file: %s", strerror(errno));
}
