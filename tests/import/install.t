# evc finds an installed catalog by itself, unless it is told not to.
$ unset EVC_IGNORE_INSTALLED XDG_DATA_HOME; export HOME=$PWD/home XDG_DATA_DIRS=$PWD/shared
$ target=intel-skylakex
$ put x86/mapfile.csv 'GenuineIntel-6-(55|6A),v1,skylakex,core'
$ put x86/skylakex/e.json '[{"EventName": "brand.new", "EventCode": "0x77"},' \
> '{"EventName": "mem_load_retired.l3_miss", "EventCode": "0x11", "BriefDescription": "Far loads"}]'
$ import --install x86 | sed "s|$PWD/||"
installed home/.local/share/evc/catalogs/linux.catalog
$ attr brand.new
#0 brand.new  type=4 config=0x77
$ (export EVC_IGNORE_INSTALLED=1 && attr brand.new 2>&1 | head -n 1)
error: unknown event 'brand.new'
$ mkdir shared && mv home/.local/share/evc shared && attr brand.new
#0 brand.new  type=4 config=0x77

# The built-in tables keep their encodings, their other events and their CPUs. The description is new.
$ attr mem_load_retired.l3_miss,mem_load_retired.l3_hit
#0 mem_load_retired.l3_miss  type=4 config=0x20d1 sample_period=100007
#1 mem_load_retired.l3_hit  type=4 config=0x4d1 sample_period=50021
$ evc list --target $target mem_load_retired.l3_miss | grep -c 'Far loads'
1
$ attr --cpuid GenuineIntel-6-6A-6 brand.new 2>&1 | grep -c 0x77
0
[1]

# A catalog that is named overrides them.
$ attr --catalog shared/evc/catalogs/linux.catalog mem_load_retired.l3_miss
#0 mem_load_retired.l3_miss  type=4 config=0x11

# A bad one that is installed does not stop the rest.
$ put shared/evc/catalogs/bad.catalog nonsense && attr brand.new 2>&1 | sed "s|$PWD/||"
warning: an installed catalog is left out: shared/evc/catalogs/bad.catalog:1: a catalog begins with 'evc-catalog 2'
hint: install it again, or remove it
#0 brand.new  type=4 config=0x77
$ import --install -o file x86
evc-import: error: --install chooses the file, so give it no --output or --split; see evc-import --help
[2]
$ (HOME=relative && import --install x86)
evc-import: error: there is no folder to install in; set HOME or XDG_DATA_HOME to a full path
[1]
