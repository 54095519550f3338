# The metrics of arch/common are for every CPU. Its events, and some metrics, are evc's own.
$ put arch/x86/mapfile.csv 'A,v1,lake,core' && put arch/x86/lake/e.json '[{"EventName": "a"}]'
$ put arch/common/common/e.json '[{"EventName": "cycles", "LegacyConfigCode": "0"},
>  {"MetricName": "CPUs_utilized", "MetricExpr": "1"},
>  {"MetricName": "shared", "MetricExpr": "branches / instructions"}]'
$ import arch | tee out | tail -n 3
model any common for *
pmu core
metric shared = branches / instructions
$ evc list --target power9 --catalog out metric shared --names
shared
