# What a web page or a word processor makes of a command works, or the message names the character.
$ on intel-skylakex
$ nbsp=$(printf '\302\240') zwsp=$(printf '\342\200\213') cr=$(printf '\r')
$ said() { "$@" 2>&1 | sed "s/$nbsp/<nbsp>/g; s/$zwsp/<zwsp>/g"; }

# Options.
$ evc stat –e cs true
error: '–e' is not an option
hint: this has an en dash (U+2013): type a plain - in its place
[125]
$ evc stat -e cs — true
error: '—' is not an option
hint: this has an em dash (U+2014): type a plain - in its place
[125]
$ evc −e cs -- true
error: '−e' is not an option
hint: this has a minus sign (U+2212): type a plain - in its place
[125]
$ evc —dump-attr cs
error: '—dump-attr' is not an option
hint: this has an em dash (U+2014): type a plain - in its place
[125]
$ evc list -–json
error: unknown option '-–json'
hint: this has an en dash (U+2013): type a plain - in its place
[2]
$ for command in mem explain list decode emit snapshot; do evc $command –h 2>&1 | grep -c 'en dash'; done
1
1
1
1
1
1
$ said evc "stat$nbsp-e" cs true
error: 'stat<nbsp>-e' is one word to the shell
hint: this has a no-break space (U+00A0): type a plain space in its place
$ said evc "${nbsp}stat" true
error: '<nbsp>stat' is one word to the shell
hint: this has a no-break space (U+00A0): type a plain space in its place
$ said evc stat "-a$nbsp-e" cs true
error: unknown option '-a<nbsp>-e'
hint: this has a no-break space (U+00A0): type a plain space in its place
$ said evc stat "$zwsp-e" cs true
error: '<zwsp>-e' is one word to the shell
hint: this has a zero-width space (U+200B): it cannot be seen, so type the text again
$ said evc cs"$nbsp--" true
error: 'cs<nbsp>--' is one word to the shell
hint: this has a no-break space (U+00A0): type a plain space in its place
$ said evc -e cs"$nbsp--" true
error: 'cs<nbsp>--' is one word to the shell
hint: this has a no-break space (U+00A0): type a plain space in its place
$ evc --dump-attr --target intel–skylakex cs
error: 'intel–skylakex' is neither a built-in target nor a file
hint: this has an en dash (U+2013): type a plain - in its place
[1]
$ evc stat -D −1 true
error: --delay takes a whole number from -1 to 2147483647, and '−1' is not one
hint: this has a minus sign (U+2212): type a plain - in its place
[125]
$ evc stat -p 1，2
error: -p takes ids such as 123,456, and '1，2' is no such list
hint: this has a full-width comma (U+FF0C): type a plain , in its place
[125]
$ evc stat -e cs \  true
error: the argument ' ' looks like the remains of a backslash-newline
hint: a backslash goes on to the next line only if no space or carriage return follows it; join the lines
[125]
$ evc stat -e cs "$cr"
error: the argument '?' looks like the remains of a backslash-newline
hint: a backslash goes on to the next line only if no space or carriage return follows it; join the lines
[125]
$ evc list --target intel-skylakex page–faults
error: nothing matches 'page–faults'
hint: this has an en dash (U+2013): type a plain - in its place
[1]

# Events.
$ attr "$(printf 'cs,\\\n  cpu/event=0x3c,\\\r\n umask=1/')"
#0 context-switches  type=1 config=3
#1 cpu/bus-cycles/  type=4 config=0x13c
$ attr "${nbsp}cs$nbsp,${zwsp}faults$nbsp"
#0 context-switches  type=1 config=3
#1 page-faults  type=1 config=2
$ said attr "cs${nbsp}faults"
error: unexpected '<nbsp>'
  cs<nbsp>faults
    ^
hint: this has a no-break space (U+00A0): type a plain space in its place
$ said attr "cyc${zwsp}les"
error: unexpected '<zwsp>'
  cyc<zwsp>les
     ^
hint: this has a zero-width space (U+200B): it cannot be seen, so type the text again
$ attr cs，faults
error: unexpected '，'
  cs，faults
    ^
hint: this has a full-width comma (U+FF0C): type a plain , in its place
[1]
$ attr cs：u
error: unexpected '：'
  cs：u
    ^
hint: this has a full-width character (U+FF1A): type a plain : in its place
[1]
$ attr “cs”
error: unexpected '“'
  “cs”
  ^
hint: this has a curly quote (U+201C): type a plain " in its place
[1]
$ attr 'cs\,faults'
error: unexpected '\'
  cs\,faults
    ^
hint: a backslash may only end a line; remove it
[1]

# Formulas and filters.
$ attr -M "$(printf 'x=cs + \\\n faults')"
#0 context-switches  type=1 config=3
#1 page-faults  type=1 config=2
metric x
$ attr -M 'x=cs − faults'
error: unexpected '−' in a formula
  x=cs − faults
       ^
hint: this has a minus sign (U+2212): type a plain - in its place
[1]
$ said attr -M "x=cs$nbsp/ faults"
error: unexpected '<nbsp>' in a formula
  x=cs<nbsp>/ faults
      ^
hint: this has a no-break space (U+00A0): type a plain space in its place
$ attr -M 'IPC，CPI'
error: this is not the name of a metric or a group
  IPC，CPI
  ^~~~~~~
hint: this has a full-width comma (U+FF0C): type a plain , in its place
[1]

# Command lines.
$ evc perf stat -e cs true
error: 'perf' begins a command line, and is not an event
hint: write evc in place of perf, as in `evc stat -e cycles ls`
[125]
$ evc explain sudo perf stat -e cs true
error: 'sudo' begins a command line, and is not an event
hint: write evc in place of perf, as in `evc stat -e cycles ls`
[2]
$ attr 'perf stat -e cs,faults ./a.out'
error: this is a command line or its prompt, and not an event
  perf stat -e cs,faults ./a.out
  ^~~~
hint: give the events alone: cs,faults
[1]
$ printf '%s\n' '$ sudo perf stat -e cs true' '$ cs' '-e cs' | attr -f -
error: this is a command line or its prompt, and not an event
  $ sudo perf stat -e cs true
  ^
hint: give the events alone: cs
error: this is a command line or its prompt, and not an event
  $ cs
  ^
hint: give the events alone
error: this is a command line or its prompt, and not an event
  -e cs
  ^~
hint: give the events alone: cs
[1]

# Files.
$ printf 'evc-catalog 1\nmodel x86 a\npmu core\nevent a event=1，umask=2\n' >a.catalog && attr --catalog a.catalog cs
error: a.catalog:4: 'event=1，umask=2' is not a list of terms, such as event=0x3c,umask=1
hint: this has a full-width comma (U+FF0C): type a plain , in its place
[1]
$ evc decode --target intel-skylakex type=1，config=3
error: the name of a field must come here
  type=1，config=3
        ^
hint: this has a full-width comma (U+FF0C): type a plain , in its place
[1]

# A folder may have such a name.
$ put Ada’s/a.catalog nonsense && attr --catalog Ada’s/a.catalog cs
error: Ada’s/a.catalog:1: a catalog begins with 'evc-catalog 2'
hint: evc-import makes one from the JSON files of a kernel
[1]
$ evc stat -o Ada’s true
error: cannot write the report to 'Ada’s': Is a directory
[125]
