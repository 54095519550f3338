# SPDX-License-Identifier: MIT
"""
Gives evc and libpfm4 each event, each unit mask, and a sample of combinations and qualifiers, on
each model, with and without a prefix. It counts the differences by kind, and prints those of no
known kind.
"""
import collections
import json
import random
import re
import subprocess
import sys

from library import PMUS, catalog_lines, encode, events_of

COMBINATIONS = 4
QUALIFIERS = 'c=2', 'c=1:i=1', 'c=1:e=1', 'ldlat=40', 'fe_thres=9'
ARCHITECTURAL = ('BRANCH_INSTRUCTIONS_RETIRED', 'MISPREDICTED_BRANCH_RETIRED',
                 'LAST_LEVEL_CACHE_MISSES', 'LAST_LEVEL_CACHE_REFERENCES')


def strings_of(events, choose):
    for name, umasks in events.items():
        singles = [(name,), *((name, umask) for umask in umasks)]
        yield from singles
        for count in range(2, min(len(umasks), 4) + 1):
            for _ in range(COMBINATIONS + len(umasks) // 4):
                yield name, *choose.sample(sorted(umasks), count)
        for qualifier in QUALIFIERS:
            yield *choose.choice(singles), qualifier


def compile_all(pmu, model, texts):
    """The config words of each, or None."""
    glob = catalog_lines(model, 'cpu')[0][1].replace('[[:xdigit:]]*', '71')
    cpuid = re.sub(r'\[(.)[^]]*\]', r'\1', glob.replace('[[:xdigit:]]', '1')).replace('?', '0')
    target = {'arm': 'arm64-neoverse-n1', 'amd': 'amd-zen4'}.get(pmu[:3], 'intel-skylakex')
    lines = subprocess.run([sys.argv[1], '--target', target, '--cpuid', cpuid, '--dump-attr', '--json',
                            '-f', '-'], input='\n'.join(texts), text=True, stdout=subprocess.PIPE).stdout
    for line in lines.splitlines():
        attrs = [event['attr'] for event in json.loads(line).get('events', ())
                 if 'attr' in event and not event.get('implied')]
        yield tuple(int(attrs[0].get(word, '0'), 16) for word in ('config', 'config1')) if attrs else None


def kind_of(prefix, string, theirs, ours, vendors, listed):
    name, *umasks = (part.replace('.', '_') for part in string if '=' not in part)
    is_vendors = '_'.join((name, *umasks)) in vendors or \
        umasks and all(f'{name}_{umask}' in vendors for umask in umasks)
    if ours == (theirs and theirs[:2]):
        return 'the same encoding' if ours else 'both refuse'
    if not prefix and name in ('L1D', 'L1I', 'ITLB', 'DTLB') and not umasks:
        return "perf's cache event wins"
    if ours and is_vendors:
        return "the vendor's encoding wins" if theirs else "only the vendor's table allows it"
    if ours and not theirs and '=' in string[-1]:
        return 'only evc allows the qualifier'
    if ours and theirs and name in ARCHITECTURAL:
        return "the architectural event's encoding wins"
    if ours and theirs and string[-1] == 'c=2' and (ours[0] | 1 << 24, ours[1]) == theirs[:2]:
        return "libpfm4 ORs c= into the default mask's"
    if not (ours and theirs) and len(umasks) > 2 and any(listed[umask].equivalent for umask in string[1:]):
        return 'three or more masks, one short for another: only one side allows it'
    return None


def compare(pmu, model, prefix, counts):
    events = events_of(pmu)
    strings = list(dict.fromkeys(strings_of(events, random.Random(pmu))))
    answers = encode(pmu, strings)
    vendors = {line[0].upper().replace('.', '_') for line in catalog_lines(model, 'event')}
    texts = [prefix + ':'.join(string) for string in strings]
    for string, text, ours in zip(strings, texts, compile_all(pmu, model, texts), strict=True):
        theirs = answers[string]
        kind = kind_of(prefix, string, theirs, ours, vendors, events[string[0]])
        counts[kind or 'unexplained'] += 1
        if not kind:
            print(model, text, *('%#x,%#x' % words[:2] if words else 'refused' for words in (theirs, ours)))


totals = collections.Counter()
for name_of_pmu, models in PMUS.items():
    for one in models.split():
        compare(name_of_pmu, one, name_of_pmu + '::', totals)
        if name_of_pmu == next(first for first in PMUS if one in PMUS[first].split()):
            compare(name_of_pmu, one, '', totals)
for what, total in totals.most_common():
    print(f'{total:7} {what}')
sys.exit('unexplained' in totals)
