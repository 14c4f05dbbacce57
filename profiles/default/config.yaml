# Snakemake reads this profile unless told otherwise.

# Each rule has a hash of its code among its params, so the `code` trigger would only add reruns
# for scripts that were touched but not changed.
rerun-triggers: [mtime, params, input]
# An input that is newer but has the same checksum reruns nothing, up to this size.
max-checksum-file-size: 20GB
# After a crash, redo the jobs that were cut short.
rerun-incomplete: true
scheduler: greedy
quiet: [rules, host, reason]
