# What is wrong on any machine.
$ on intel-skylakex

# Lists and groups.
$ attr ''
error: there is no event here
  
  ^
hint: `evc list` shows them
[1]
$ attr 'cycles,,cs'
error: there is no event between these commas
  cycles,,cs
         ^
[1]
$ attr 'cycles,'
error: there is no event after this comma
  cycles,
        ^
hint: remove it
[1]
$ attr ',cycles'
error: an event begins with its name
  ,cycles
  ^
[1]
$ attr '{,cs}'
error: an event begins with its name
  {,cs}
   ^
[1]
$ attr 'cycles cs'
error: a separator is missing before this
  cycles cs
         ^~
hint: events take ',' and modifiers ':', as in cycles:u,cs
[1]
$ attr 'cycles{cs}{cs}'
error: a ',' is missing before this group
  cycles{cs}{cs}
            ^
[1]
$ attr '{}'
error: this group is empty
  {}
  ^
[1]
$ attr '{cycles,{cs}}'
error: groups do not nest
  {cycles,{cs}}
          ^
hint: close the first with '}'
[1]
$ attr 'cycles}'
error: this '}' closes no group
  cycles}
        ^
[1]
$ attr '{cycles,cs'
error: this group is not closed
  {cycles,cs
  ^
hint: end it with '}'
[1]

# Terms.
$ attr 'cpu/event=/'
error: '=' has no value after it
  cpu/event=/
           ^
[1]
$ attr 'cpu/event=1,,umask=1/'
error: there is no term between these commas
  cpu/event=1,,umask=1/
              ^
[1]
$ attr 'cpu/event=1,/'
error: there is no term after this comma
  cpu/event=1,/
             ^
hint: remove it
[1]
$ attr 'cpu/,event=1/'
error: there is no term before this comma
  cpu/,event=1/
      ^
hint: remove it
[1]
$ attr 'cpu/event=1 umask=1/'
error: terms are separated by commas
  cpu/event=1 umask=1/
              ^~~~~
[1]
$ attr 'cpu/name=a=b/'
error: this '=' does not follow a term's name
  cpu/name=a=b/
            ^
hint: quote a value that holds one: name='a=b'
[1]
$ attr 'cpu/event=0x3c'
error: these terms are not closed
  cpu/event=0x3c
     ^
hint: end them with another '/': pmu/term,term/
[1]
$ attr 'event=0x3c'
error: a term stands outside any PMU
  event=0x3c
       ^
hint: put it between slashes: cpu/event=0x3c/
[1]
$ attr 'cpu/event=1/u/umask=1/'
error: terms cannot begin here
  cpu/event=1/u/umask=1/
               ^
hint: an event has one list of them, before its modifiers
[1]
$ attr '/'
error: there is no PMU before this '/'
  /
  ^
hint: write pmu/term,term/
[1]
$ attr '/cpu'
error: this event is not complete
  /cpu
      ^
hint: write pmu/term,term/
[1]

# Characters.
$ attr 'cycles;cs'
error: unexpected ';'
  cycles;cs
        ^
hint: events are separated by commas
[1]
$ attr 'cpu/event=-1/'
error: a value cannot be negative
  cpu/event=-1/
            ^
hint: write its bits, in hex
[1]
$ attr 'page–faults'
error: unexpected '–'
  page–faults
      ^
hint: this has an en dash (U+2013): type a plain - in its place
[1]
$ attr "cs/name='open/"
error: this quote is not closed
  cs/name='open/
          ^
[1]
$ attr "cs/name=''/"
error: there is nothing between these quotes
  cs/name=''/
          ^~
[1]
$ attr "$(printf 'cs\033[2J')"
error: unexpected control character 0x1b
  cs?[2J
    ^
[1]
$ attr "$(printf "cs/name='\033'/")"
error: quoted text has a control character, or is not UTF-8
  cs/name='?'/
          ^~~
[1]
$ attr "$(printf 'UPROBE:/\203:main')"
error: this file's name is not UTF-8
  UPROBE:/?:main
         ^~
[1]
$ attr "$(printf 'UPROBE:/a:f(\203)')"
error: this function's name is not UTF-8
  UPROBE:/a:f(?)
            ^~~~
[1]

# Modifiers.
$ attr 'cycles:z'
error: unknown modifier 'z'
  cycles:z
         ^
hint: the modifiers are ukhIGHpPSDWebRX
[1]
$ attr 'cycles:U'
error: unknown modifier 'U'
  cycles:U
         ^
hint: did you mean 'u'?
[1]
$ attr 'cycles:user'
error: unknown modifier 'user'
  cycles:user
         ^~~~
hint: did you mean ':u'?
[1]
$ attr 'cycles:uu'
error: the modifier 'u' is given twice
  cycles:uu
          ^
[1]
$ attr 'cycles:pppp'
error: precision goes up to 'ppp'
  cycles:pppp
            ^
hint: ':P' asks for the highest there is
[1]
$ attr 'cycles:W'
error: 'W' makes a group weak, and this is an event
  cycles:W
         ^
hint: put it after the braces: {a,b}:W
[1]
$ attr 'cycles:period=1'
error: a modifier takes no value
  cycles:period=1
         ^~~~~~~~
hint: terms go between slashes: cycles/period=1/
[1]
$ attr 'cpu/event=1/u:k'
error: modifiers are one word
  cpu/event=1/u:k
               ^
hint: write them together, as in :uk
[1]

# Numbers, caches and breakpoints.
$ attr 'r12345678901234567'
error: this raw code does not fit in 64 bits
  r12345678901234567
  ^~~~~~~~~~~~~~~~~~
[1]
$ attr '4294967296:1'
error: a PMU's type has 32 bits, and 4294967296 needs more
  4294967296:1
  ^~~~~~~~~~
[1]
$ attr '4:1a8'
error: the config of TYPE:CONFIG must be a number, not '1a8'
  4:1a8
    ^~~
hint: hex begins with 0x: 0x1a8
[1]
$ attr 'cpu/config=0x10000000000000000/'
error: 0x10000000000000000 does not fit in 64 bits
  cpu/config=0x10000000000000000/
             ^~~~~~~~~~~~~~~~~~~
[1]
$ attr 'L1-dcache-load-store'
error: a cache event has one operation and one result
  L1-dcache-load-store
  ^~~~~~~~~~~~~~~~~~~~
hint: name two events, and add their counts
[1]
$ attr 'L1-icache-stores'
error: L1-icache has no stores
  L1-icache-stores
  ^~~~~~~~~~~~~~~~
hint: try 'L1-icache-loads'
[1]
$ attr 'mem:'
error: this breakpoint has no address
  mem:
  ^~~~
hint: write mem:ADDRESS[/LENGTH][:rwx]
[1]
$ attr 'mem:main'
error: an address must be a number, not 'main'
  mem:main
      ^~~~
hint: write it in decimal, or in hex after 0x
[1]
$ attr 'mem:0x1000:ww'
error: the access 'w' is given twice
  mem:0x1000:ww
              ^
[1]
$ attr 'mem:0x1000:q'
error: 'q' is neither an access nor a modifier
  mem:0x1000:q
             ^
hint: write mem:ADDRESS[/LENGTH][:rwx]
[1]
$ attr 'mem:0x1000:w/8'
error: a breakpoint's length comes right after its address
  mem:0x1000:w/8
               ^
hint: write mem:ADDRESS[/LENGTH][:rwx]
[1]
