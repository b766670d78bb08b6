"""Filters compile_commands.json for clang-tidy: each file once for each set of macros, without gcc's tuning flags."""
import json
import re
import sys

kept = {}
for entry in json.load(sys.stdin):
    entry["command"] = re.sub(r" -(mmemset-strategy|flto|fno-ipa)\S*", "", entry["command"])
    if "-DVB_WIDEST" not in entry["command"]:  # those kernels are some of the variant before
        kept[entry["file"] + str(re.findall(r"-D\S+", entry["command"]))] = entry
json.dump(list(kept.values()), sys.stdout)
