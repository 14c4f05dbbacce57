# snakemake --profile profiles/slurm. It needs the `slurm` extra. See docs/cluster.md.
# profiles/default still applies, and each rule declares its own memory and run time.
executor: slurm
jobs: 200
retries: 2
# A shared file system may be slow to show a file that another node wrote.
latency-wait: 60
# default-resources:
#   slurm_partition: short
#   slurm_account: mine
