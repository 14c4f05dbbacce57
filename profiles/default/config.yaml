# Snakemake reads this profile unless told otherwise.

# After a crash, redo the jobs that were cut short.
rerun-incomplete: true
scheduler: greedy
# One progress display, in place of a paragraph for each job.
logger: lexigrid
