"""Filters compile_commands.json for clang-tidy: each file once for each set of macros, without gcc's tuning flags.

With --sample, the kernels are kept for three element types and one instruction set, since the analyser is slow on them.
"""
import json
import re
import sys


def is_sampled(command: str) -> bool:
    is_kernels, is_variant = "VB_TYPE_FILE" in command, "VB_VARIANT" in command
    has_type = re.search(r"types/(float|complex_double|half)\.h", command) is not None
    return not is_kernels or (has_type and (not is_variant or "VB_VARIANT=portable" in command))


kept = {}
for entry in json.load(sys.stdin):
    entry["command"] = re.sub(r" -(mmemset-strategy|flto|fno-ipa)\S*", "", entry["command"])
    if "VB_TYPE_FILE" in entry["command"]:  # each has dozens of kernels, made of the same few functions
        entry["command"] += " -Xclang -analyzer-config -Xclang max-nodes=50000"
    if "--sample" not in sys.argv or is_sampled(entry["command"]):
        kept[entry["file"] + str(re.findall(r"-D\S+", entry["command"]))] = entry
json.dump(list(kept.values()), sys.stdout)
