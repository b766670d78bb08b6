#include "core/ops.h"

#define NAME(name, ...) #name,
#define ENGINE(path, engine) VB_ENGINE_##engine,
#define INFO(op) &op##_info,
#define PATH_BIT(op, path) | UINT64_C(1) << VB_PATH_##path /* NOLINT(bugprone-macro-parentheses) */
#define PATH_BITS(op) 0U VB_PATHS_##op(PATH_BIT, op),
static_assert(VB_PATH_COUNT <= 64, "a set of paths is a mask");

const vb_op_info *const vb_ops[] = {VB_OPS(INFO)};
const uint64_t vb_op_paths[] = {VB_OPS(PATH_BITS)};
const char *const vb_op_names[] = {VB_OPS(NAME)};
const char *const vb_path_names[] = {VB_PATHS(NAME)};
const char *const vb_type_names[] = {VB_TYPES(NAME)};
const uint8_t vb_engine_of[] = {VB_PATHS(ENGINE)};
