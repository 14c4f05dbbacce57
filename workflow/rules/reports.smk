# Needs each stage's pages. Makes the index, and the scripts and styles that pages share.


rule write_assets:
    """Copy the styles and scripts, and bundle Vega so that charts need no network."""
    output:
        assets=directory("reports/_assets"),
    log:
        "logs/write_assets.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given("write_assets"),
    script:
        "../scripts/write_assets.py"


rule report_index:
    """Show the headline findings, and link to every page that has been built."""
    input:
        pages=[f"reports/{name}/{page}" for name in SOURCES for page in menu({"dictionary": name})],
        assets=ancient(rules.write_assets.output.assets),
    output:
        page="reports/index.html",
    log:
        "logs/report_index.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given("report_index", main=MAIN),
    script:
        "../scripts/report_index.py"
