# Bad input is refused with its file and line.
$ put x86/mapfile.csv GenuineIntel-6-FE,v1,lake,core
$ second() { put x86/lake/e.json '[' '{"EventName": "first"},' "$@" && import x86; }
$ second '{"EventName": "a",' '"UMask" "1"}]'
x86/lake/e.json:4: error: ':' expected near '"1"'
[1]
$ second '{"EventName": "a"},' ']'
x86/lake/e.json:4: error: expected an entry, which begins with '{'
[1]
$ second '{"EventName": "a"}' '{"EventName": "b"}]'
x86/lake/e.json:4: error: expected ',' or ']' after an entry
[1]
$ second '{"EventName": "a"}]' '[]'
x86/lake/e.json:4: error: expected the end of the file after the list
[1]
$ second '{"EventName": "a'
x86/lake/e.json:3: error: unexpected newline near '"a'
[1]
$ second '"a"]'
x86/lake/e.json:3: error: expected an entry, which begins with '{'
[1]
$ second "$(printf '{"EventName": "\377"}]')"
x86/lake/e.json:3: error: unable to decode byte 0xff near '"'
[1]
$ put x86/lake/e.json '' '{"Events": []}' && import x86
x86/lake/e.json:2: error: expected a list of entries, which begins with '['
[1]
$ : >x86/lake/e.json && import x86
x86/lake/e.json:1: error: the file is empty
[1]
$ printf '\377\376[\0]\0' >x86/lake/e.json && import x86
x86/lake/e.json:1: error: this is not text, or it is UTF-16; save the file as UTF-8
[1]

$ value() { second '{"EventName": "a",' "$1}]"; }
$ second '{' '"EventName": 7}]'
x86/lake/e.json:4: error: EventName must be a string
[1]
$ value '"Unit": null'
x86/lake/e.json:4: error: Unit must be a string
[1]
$ value '"EventCode": ["0x1"]'
x86/lake/e.json:4: error: EventCode must be a number of at most 64 bits, such as "12" or "0xc"
[1]
$ value '"EventCode": "0xZZ"'
x86/lake/e.json:4: error: EventCode must be a number of at most 64 bits, such as "12" or "0xc"
[1]
$ value '"UMask": -1'
x86/lake/e.json:4: error: UMask must be a number of at most 64 bits, such as "12" or "0xc"
[1]
$ value '"UMask": 1.5'
x86/lake/e.json:4: error: UMask must be a number of at most 64 bits, such as "12" or "0xc"
[1]
$ value '"MSRValue": "0x10000000000000000"'
x86/lake/e.json:4: error: MSRValue must be a number of at most 64 bits, such as "12" or "0xc"
[1]
$ value '"ScaleUnit": "Bytes"'
x86/lake/e.json:4: error: ScaleUnit must be a positive number and a unit, such as "64Bytes"
[1]
$ value '"ScaleUnit": "inf"'
x86/lake/e.json:4: error: ScaleUnit must be a positive number and a unit, such as "64Bytes"
[1]
$ value '"CountersNumGeneric": "65"'
x86/lake/e.json:4: error: CountersNumGeneric must be at most 64
[1]
$ value '"ArchStdEvent": "L9D"'
x86/lake/e.json:4: error: no JSON file beside mapfile.csv defines 'L9D'
[1]
$ put x86/common.json '[' '{"EventName": "L9D", "EventCode": "nine"}]' && import x86
x86/common.json:2: error: EventCode must be a number of at most 64 bits, such as "12" or "0xc"
[1]
$ rm x86/common.json

# The file that was there is left as it was.
$ echo before >out && import -o out x86; cat out
x86/lake/e.json:4: error: no JSON file beside mapfile.csv defines 'L9D'
before

$ put x86/lake/e.json '[{"EventName": "a"}]' && put x86/other/lake/e.json '[]'
$ row() { put x86/mapfile.csv '# A comment' GenuineIntel-6-FE,v1,lake,core "$1" && import x86; }
$ row GenuineIntel-6-FF,v1,lake
x86/mapfile.csv:3: error: expected four columns: CPU pattern, version, folder and type
[1]
$ row GenuineIntel-6-FF,v1,lake,core,more
x86/mapfile.csv:3: error: expected four columns: CPU pattern, version, folder and type
[1]
$ row ,v1,lake,core
x86/mapfile.csv:3: error: expected four columns: CPU pattern, version, folder and type
[1]
$ row GenuineIntel-6-FF,v1,pond,core
x86/mapfile.csv:3: error: there is no folder 'pond' beside this file
[1]
$ row 'GenuineIntel-6-(FF,v1,lake,core'
x86/mapfile.csv:3: error: 'GenuineIntel-6-(FF' is not a regular expression
[1]
$ row GenuineIntel-6-FF,v1,other/lake,core
x86/other/lake: error: x86/lake is also called lake; rename one of them
[1]
$ mv x86 arm64 && import arm64
arm64/mapfile.csv:2: error: 'GenuineIntel-6-FE' is not a MIDR, such as 0x00000000410fd0c0
[1]
