# A number is all of its text.
$ put x86/mapfile.csv GenuineIntel-6-FE,v1,lake,core
$ value() { put x86/lake/e.json "[{\"EventName\": \"a\", \"$1\": \"$2\"}]" && import x86 2>&1 | grep -e ^event -e error; }
$ value SampleAfterValue 100,007
x86/lake/e.json:1: error: SampleAfterValue must be a number of at most 64 bits, such as "12" or "0xc"
$ value SampleAfterValue ' 100007 '
event a event=0,period=100007
$ for key in EventCode UMask UMaskExt ExtSel CounterMask MSRIndex MSRValue PortMask PEBS PerPkg SampleAfterValue CountersNumGeneric; do
>   for text in 1,000 '1 000' 1.0 1e3 1x -1 +1 0x1, 0x1,junk 18446744073709551616; do
>     value $key "$text" | grep -q "error: $key must be a number" || echo "$key takes $text"
>   done
> done

# Only the keys that list alternatives may have a list.
$ value EventCode '0xB7, 0xBB'
event a event=0xb7
$ value UMask 0x01,0x02
event a event=0,umask=0x1
$ value MSRValue 0x1,0x2
x86/lake/e.json:1: error: MSRValue must be a number of at most 64 bits, such as "12" or "0xc"

# No bit is shifted out.
$ value UMaskExt 0x100000000000001
x86/lake/e.json:1: error: UMaskExt must be a number of at most 56 bits
$ value ExtSel 0x100000000000001
x86/lake/e.json:1: error: ExtSel must be a number of at most 56 bits

# No part of a scale becomes its unit.
$ value ScaleUnit 1,000Bytes
x86/lake/e.json:1: error: ScaleUnit must be a positive number and a unit, such as "64Bytes"
$ value ScaleUnit '1 000Bytes'
x86/lake/e.json:1: error: ScaleUnit must be a positive number and a unit, such as "64Bytes"
$ value ScaleUnit 1.000.000ns
x86/lake/e.json:1: error: ScaleUnit must be a positive number and a unit, such as "64Bytes"
$ value ScaleUnit '6.1e-5MiB per 1%'
event a event=0 scale=6.1e-5 unit=MiB%20per%201%25

# Limits.
$ repeat() { printf "%0$1d" 0 | tr 0 "$2"; }
$ put x86/lake/e.json "[{\"EventName\": $(repeat 30000 '[')" && import x86
x86/lake/e.json:1: error: maximum parsing depth reached near '['
[1]
$ ln -sf /dev/zero x86/lake/e.json && import x86
x86/lake/e.json: error: the file is over 64 MiB
[1]
$ rm x86/lake/e.json && put x86/lake/e.json '[{"EventName": "a"}]'
$ put x86/mapfile.csv "$(repeat 30000 '(')a$(repeat 30000 ')'),v1,lake,core" && import x86
x86/mapfile.csv:1: error: this CPU pattern is over 512 bytes long
[1]
$ put x86/mapfile.csv "$(repeat 255 '(')a$(repeat 255 ')'),v1,lake,core" && import x86 | grep ^cpu
cpu 1 a a-*
$ put x86/mapfile.csv '((((((a{32}){32}){32}){32}){32}){32}){32},v1,lake,core' && import x86 >/dev/null
x86/mapfile.csv:1: warning: no glob expresses '((((((a{32}){32}){32}){32}){32}){32}){32}', so the row is left out
$ put x86/mapfile.csv "a$(repeat 40 +),v1,lake,core" && import x86 >/dev/null
x86/mapfile.csv:1: warning: no glob expresses 'a++++++++++++++++++++++++++++++++++++++++', so the row is left out
