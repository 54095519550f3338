# A mapfile as an editor or a spreadsheet saves it.
$ put x86/lake/e.json '[{"EventName": "a"}]'
$ rows() { printf "$1" >x86/mapfile.csv && import x86 2>&1 | grep -e ^cpu -e error; }
$ rows 'FAMILY-MODEL,VERSION,FILENAME,EVENTTYPE\rA,v1,lake,core\rB,v1,lake,core'
cpu 1 A A-*
cpu 2 B B-*
$ rows '"Family-model","Version","Filename","EventType"\r\n"A{1,2}","v1","lake","core"\r\n'
cpu 1 A A-* AA AA-*
$ rows 'A,v1,lake,core,,\n,,,,,\nB,v1,lake,core,\n'
cpu 1 A A-*
cpu 2 B B-*
$ rows 'A;v1;lake;core\n'
x86/mapfile.csv:1: error: expected four columns: CPU pattern, version, folder and type, with commas between them

# A row that is cut short cannot name another folder.
$ rows 'A,v1,lake,core\r\n\r\nB,v1,lake'
x86/mapfile.csv:3: error: expected four columns: CPU pattern, version, folder and type
