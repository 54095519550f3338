# SPDX-License-Identifier: MIT
"""
Prints src/compile/libpfm4/tables.inc, whose rows table.h explains. libpfm4's API does not say how
unit masks are grouped, so the rules are worked out from its answers to each mask and each pair.
"""
import itertools
import sys

from library import PMUS, catalog_lines, encode, events_of


class Event:
    def __init__(self, name, umasks, answers):
        self.name, self.umasks, self.answers = name, umasks, answers
        self.partners = {a: [b for b in umasks if a != b and self.answer(a, b)] for a in umasks}
        self.names = sorted(a for a in umasks if self.answer(a) or self.partners[a])
        # The first answer that has each mask.
        self.sample = {a: self.answer(a) or self.answer(a, self.partners[a][0]) for a in self.names}
        self.kept = {a: self.added(a).union(*(self.added(a, b) for b in self.partners[a]))
                     for a in self.names}
        self.defaults = sorted(self.added().union(*self.kept.values()))
        self.classes = []
        conflicts = {a: {b for b in self.names if a != b and self.conflict(a, b)} for a in self.names}
        for a in self.names:
            for members in self.classes:
                if all(conflicts[a] - {b} == conflicts[b] - {a} and
                       bool(self.answer(a)) == bool(self.answer(b)) for b in members):
                    members.append(a)
                    break
            else:
                self.classes.append([a])
        self.conflicts = conflicts
        assert len(self.classes) <= 32 and len(self.defaults) <= 8, name

    def answer(self, *umasks):
        return self.answers[(self.name, *sorted(umasks))]

    def expand(self, name):
        """The masks that this one is short for, or itself."""
        parts = [part for part in self.umasks[name].equivalent.split(':')
                 if part in self.umasks and part != name]
        return [leaf for part in parts for leaf in self.expand(part)] or [name]

    def conflict(self, a, b):
        """Two masks that lack the same third one may still go together."""
        if self.answer(a, b):
            return False
        if self.answer(a) or self.answer(b) or not set(self.partners[a]) & set(self.partners[b]):
            return True
        return not self.answers[self.triple(a, b)]

    def triple(self, a, b):
        return (self.name, *sorted((a, b)), min(set(self.partners[a]) & set(self.partners[b])))

    def bits(self, name):
        """What this mask sets, without the defaults that come with it."""
        sample, leaves = self.sample[name], self.expand(name)
        if set(sample.umasks) <= {name, *leaves}:
            return sample.config, sample.config1
        code = 0
        for leaf in leaves:
            code |= self.umasks[leaf].code
        if sample.config1:
            return sample.config, code
        others = 0
        for other in sample.umasks:
            others |= self.umasks[other].code
        return sample.config & ~(others << 8) | code << 8 & sample.config, 0

    def classes_of(self, names):
        return sum(1 << i for i, members in enumerate(self.classes) if set(members) & set(names))

    def added(self, *typed):
        """The defaults that libpfm4 adds to these masks."""
        answer = self.answer(*typed)
        return {name for name in answer.umasks if name in self.names and self.umasks[name].is_default
                and not any(name in (one, *self.expand(one)) for one in typed)} if answer else set()

    def default_bits(self, name):
        """As a default, a mask that is short for others has a code of its own."""
        config, config1 = self.bits(name)
        return config, config1 and self.umasks[name].code

    def rule(self, name):
        return (self.classes_of([name]), self.classes_of(self.conflicts[name]),
                0 if self.answer(name) else self.classes_of(self.partners[name]),
                1 << self.defaults.index(name) if name in self.defaults else 0,
                sum(1 << self.defaults.index(default) for default in self.kept[name]))


class Answers(dict):
    """Asks for the few that were not foreseen."""

    def __init__(self, pmu, strings):
        super().__init__(encode(pmu, strings))
        self.pmu = pmu

    def __missing__(self, string):
        name, _, _, third = string
        umasks = [key[1] for key in self if len(key) == 2 and key[0] == name]
        self.update(encode(self.pmu, [(name, *pair, third)
                                      for pair in itertools.combinations(sorted(umasks), 2)]))
        return self[string]


class Rows:
    """An array in which equal runs of rows are stored once."""

    def __init__(self):
        self.rows, self.runs = [], {}

    def add(self, *run):
        if run not in self.runs:
            self.runs[run] = len(self.rows)
            self.rows += run
        assert len(self.rows) < 1 << 16
        return self.runs[run]


class Tables:
    def __init__(self):
        self.offsets, self.size = {}, 0
        self.codes, self.rules, self.umasks, self.events, self.pmus = (Rows() for _ in range(5))
        self.code(0, 0)

    def name(self, text):
        if text not in self.offsets:
            self.offsets[text] = self.size
            self.size += len(text) // 2 + 1
        assert self.size < 1 << 16
        return self.offsets[text]

    def code(self, config, config1):
        return self.codes.add(f'{{ {config:#x}, {config1:#x} }},')

    def umask_row(self, event, name, vendor_names):
        dotted = vendor_names.get(f'{event.name}.{name}'.replace('.', '_'), '')[len(event.name) + 1:]
        separators = [c for c in dotted if c in '._']
        dots = sum(1 << i for i, c in enumerate(separators) if c == '.')
        as_default = self.code(*event.default_bits(name)) if name in event.defaults else 0
        rule = self.rules.add('{ %#x, %#x, %#x, %#x, %#x, %d },' % (*event.rule(name), as_default))
        return f'{{ {self.name(name)}, {self.code(*event.bits(name))}, {rule}, {dots} }}, /* {name} */'

    def event_row(self, event, vendor_names):
        first = self.umasks.add(*(self.umask_row(event, name, vendor_names) for name in event.names))
        alone = event.answer()
        code = self.code(alone.config, alone.config1) if alone else 'NO_CODE'
        return f'{{ {self.name(event.name)}, {code}, {first}, {len(event.names)} }}, /* {event.name} */'

    def add_pmu(self, pmu, models):
        listed = events_of(pmu)
        answers = Answers(pmu, [(name, *some) for name, umasks in listed.items() for count in (0, 1, 2)
                                for some in itertools.combinations(sorted(umasks), count)])
        vendor_names = {line[0].upper().replace('.', '_'): line[0] for model in reversed(models.split())
                        for line in catalog_lines(model, 'event')}
        events = [Event(name, listed[name], answers) for name in sorted(listed)]
        rows = [self.event_row(event, vendor_names) for event in events if event.names or event.answer()]
        self.pmus.add(f'{{ {self.name(pmu)}, {self.name(models)}, {self.events.add(*rows)}, '
                      f'{len(rows)} }}, /* {pmu} */')

    def print(self, source):
        print(f'/* SPDX-License-Identifier: MIT */\n/*\n'
              f' * Generated by scripts/regenerate-libpfm4. Do not edit. These names and encodings are\n'
              f' * those of {source}, by Stephane Eranian and the perfmon2 contributors.\n */')
        print('\nstatic const char names[] IN_PLACE =')
        for text in self.offsets:
            print('\t"' + text + '\\0' * (2 - len(text) % 2) + '"')
        print('\t;')
        for kind in 'code', 'rule', 'umask', 'event', 'pmu':
            print(f'\nstatic const struct table_{kind} {kind}s[] IN_PLACE = {{')
            print(''.join(f'\t{row}\n' for row in getattr(self, kind + 's').rows) + '};')


tables = Tables()
for item in PMUS.items():
    tables.add_pmu(*item)
tables.print(sys.argv[1])
