# --format json, of the made-up reports of sample.c. Each count is put on a line of its own.
$ PATH=$PROGRAMS:$PATH
$ document() {
> 	sample --format json --log-fd 1 "$1" | sed 's/"host":"[^"]*","pid":[0-9]*/HOST,PID/; s/{"event"/\n&/g'
> }
$ document values
{"version":1,HOST,PID,"scope":{"system_wide":false,"aggregation":"all","command":["make","all"]},"runs":1,"elapsed_ns":1000000000,"user_ns":750000000,"system_ns":125000000,"exit_status":0,"counts":[
{"event":"task-clock","unit":"msec","state":"counted","value":1234.56789,"raw":1234567890,"scaled":1234567890,"enabled_ns":1000000000,"running_ns":1000000000,"flags":[],"notes":[],"rate":1234.56789,"parts":[]},
{"event":"cycles","unit":"","state":"counted","value":4000000,"raw":1000000,"scaled":4000000,"enabled_ns":1000000000,"running_ns":250000000,"flags":["scaled"],"notes":[],"rate":4000000,"parts":[]},
{"event":"branches","unit":"","state":"counted","value":1000000,"raw":1000000,"scaled":1000000,"enabled_ns":1000000000,"running_ns":250000000,"flags":["unscaled"],"notes":[],"rate":1000000,"parts":[]},
{"event":"cpu_atom/cycles/","unit":"","state":"counted","value":999,"raw":999,"scaled":999,"enabled_ns":1000000000,"running_ns":300000000,"flags":["some_cpus"],"notes":[],"rate":999,"parts":[]},
{"event":"largest","unit":"","state":"counted","value":18446744073709551615,"raw":18446744073709551615,"scaled":18446744073709551615,"enabled_ns":1000000000,"running_ns":1000000000,"flags":[],"notes":[],"rate":1.8446744073709552e+19,"parts":[]},
{"event":"energy","unit":"Joules","state":"counted","value":0.00018310546875,"raw":3,"scaled":3,"enabled_ns":1000000000,"running_ns":1000000000,"flags":["system_wide"],"notes":[],"rate":0.00018310546875,"parts":[]},
{"event":"occupancy","unit":"","state":"counted","value":4096,"raw":4096,"scaled":4096,"enabled_ns":1000000000,"running_ns":1000000000,"flags":["gauge"],"notes":[],"parts":[]}],"metrics":[]}
$ document failures
{"version":1,HOST,PID,"scope":{"system_wide":false,"aggregation":"all","command":["make","all"]},"runs":1,"elapsed_ns":1000000000,"user_ns":750000000,"system_ns":125000000,"exit_status":0,"counts":[
{"event":"branches","unit":"","state":"not_counted","value":null,"raw":null,"scaled":null,"enabled_ns":1000000000,"running_ns":0,"flags":[],"notes":[{"message":"its group does not fit","hint":"split the group","code":"does-not-fit"}],"parts":[]},
{"event":"tx-abort","unit":"","state":"not_supported","value":null,"raw":null,"scaled":null,"enabled_ns":0,"running_ns":0,"flags":[],"notes":[{"message":"this CPU has no transactions","code":"unavailable"}],"parts":[]},
{"event":"tx-commit","unit":"","state":"not_supported","value":null,"raw":null,"scaled":null,"enabled_ns":0,"running_ns":0,"flags":[],"notes":[{"message":"this CPU has no transactions","code":"unavailable"}],"parts":[]},
{"event":"msr/tsc/","unit":"","state":"not_permitted","value":null,"raw":null,"scaled":null,"enabled_ns":0,"running_ns":0,"flags":[],"notes":[{"message":"this user may not count it","hint":"ask root","code":"not-permitted"}],"parts":[]},
{"event":"zero","unit":"","state":"counted","value":0,"raw":0,"scaled":0,"enabled_ns":1000000000,"running_ns":1000000000,"flags":[],"notes":[],"rate":0,"parts":[]}],"metrics":[]}
$ document names
{"version":1,HOST,PID,"scope":{"system_wide":false,"aggregation":"all","command":["make","all"]},"runs":1,"elapsed_ns":1000000000,"user_ns":750000000,"system_ns":125000000,"exit_status":0,"counts":[
{"event":"cpu/event=1,umask=2/","unit":"","state":"counted","value":1,"raw":1,"scaled":1,"enabled_ns":1000000000,"running_ns":1000000000,"flags":[],"notes":[],"rate":1,"parts":[]},
{"event":"say \"a\\b\"","unit":"","state":"counted","value":2,"raw":2,"scaled":2,"enabled_ns":1000000000,"running_ns":1000000000,"flags":[],"notes":[],"rate":2,"parts":[]},
{"event":"#1","unit":"","state":"counted","value":3,"raw":3,"scaled":3,"enabled_ns":1000000000,"running_ns":1000000000,"flags":[],"notes":[],"rate":3,"parts":[]},
{"event":"two\u000alines\u001b[2J","unit":"","state":"counted","value":4,"raw":4,"scaled":4,"enabled_ns":1000000000,"running_ns":1000000000,"flags":[],"notes":[],"rate":4,"parts":[]},
{"event":"größe?","unit":"","state":"counted","value":5,"raw":5,"scaled":5,"enabled_ns":1000000000,"running_ns":1000000000,"flags":[],"notes":[],"rate":5,"parts":[]},
{"event":"twice","unit":"","state":"counted","value":6,"raw":6,"scaled":6,"enabled_ns":1000000000,"running_ns":1000000000,"flags":[],"notes":[],"rate":6,"parts":[]},
{"event":"twice","unit":"","state":"counted","value":7,"raw":7,"scaled":7,"enabled_ns":1000000000,"running_ns":1000000000,"flags":[],"notes":[],"rate":7,"parts":[]}],"metrics":[]}
$ document means
{"version":1,HOST,PID,"scope":{"system_wide":true,"aggregation":"all","command":["make","all"]},"runs":5,"elapsed_ns":1000000000,"elapsed_spread":0.002,"user_ns":750000000,"system_ns":125000000,"exit_status":0,"counts":[
{"event":"cs","cgroup":"web","unit":"","state":"counted","value":5000,"raw":5000,"scaled":5000,"enabled_ns":1000000000,"running_ns":1000000000,"flags":[],"notes":[],"rate":5000,"spread":0.0125,"parts":[]},
{"event":"cs","unit":"","state":"counted","value":70,"raw":70,"scaled":70,"enabled_ns":1000000000,"running_ns":1000000000,"flags":[],"notes":[],"rate":70,"spread":0,"parts":[]}],"metrics":[]}
$ document intervals
{"version":1,HOST,PID,"scope":{"system_wide":true,"aggregation":"core"},"interval":1,"timestamp_ns":1000000000,"runs":1,"elapsed_ns":1000000000,"counts":[
{"event":"cs","socket":1,"die":0,"core":12,"unit":"","state":"counted","value":40,"raw":40,"scaled":40,"enabled_ns":1000000000,"running_ns":1000000000,"cpu_count":2,"flags":[],"notes":[],"rate":40,"parts":[]},
{"event":"tx-abort","socket":1,"die":0,"core":12,"unit":"","state":"not_supported","value":null,"raw":null,"scaled":null,"enabled_ns":0,"running_ns":0,"flags":[],"notes":[{"message":"this CPU has no transactions","code":"unavailable"}],"parts":[]}],"metrics":[]}
{"version":1,HOST,PID,"scope":{"system_wide":true,"aggregation":"core"},"interval":2,"timestamp_ns":2000000000,"runs":1,"elapsed_ns":1000000000,"counts":[
{"event":"cs","socket":1,"die":0,"core":12,"unit":"","state":"counted","value":40,"raw":40,"scaled":40,"enabled_ns":1000000000,"running_ns":1000000000,"cpu_count":2,"flags":[],"notes":[],"rate":40,"parts":[]},
{"event":"tx-abort","socket":1,"die":0,"core":12,"unit":"","state":"not_supported","value":null,"raw":null,"scaled":null,"enabled_ns":0,"running_ns":0,"flags":[],"notes":[{"message":"this CPU has no transactions","code":"unavailable"}],"parts":[]}],"metrics":[]}
