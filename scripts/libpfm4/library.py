# SPDX-License-Identifier: MIT
"""libpfm4, as ask.c shows it, and which of evc's models each of its PMUs is for."""
import collections
import glob
import os
import subprocess

ROOT = os.path.join(os.path.dirname(os.path.abspath(__file__)), '..', '..')

# A string with no prefix goes to the first PMU that has the model.
PMUS = {
    'atom': 'bonnell',
    'slm': 'silvermont',
    'glm': 'goldmont',
    'tmt': 'snowridgex elkhartlake',
    'knl': 'knightslanding',
    'knm': 'knightslanding',
    'nhm': 'nehalemep',
    'nhm_ex': 'nehalemex',
    'wsm': 'westmereep-sp',
    'wsm_dp': 'westmereep-dp westmereex',
    'snb': 'sandybridge',
    'snb_ep': 'jaketown',
    'ivb': 'ivybridge',
    'ivb_ep': 'ivytown',
    'hsw': 'haswell',
    'hsw_ep': 'haswellx',
    'bdw': 'broadwell',
    'bdw_ep': 'broadwellx broadwellde',
    'skl': 'skylake',
    'clx': 'cascadelakex',
    'skx': 'skylakex cascadelakex',
    'icl': 'icelake tigerlake rocketlake',
    'icx': 'icelakex',
    'spr': 'sapphirerapids emeraldrapids',
    'amd64_fam17h_zen1': 'amdzen1',
    'amd64_fam17h': 'amdzen1',
    'amd64_fam17h_zen2': 'amdzen2',
    'amd64_fam19h_zen3': 'amdzen3',
    'amd64_fam19h_zen4': 'amdzen4',
    'arm_ac53': 'cortex-a53',
    'arm_ac57': 'cortex-a57-a72',
    'arm_xgene': 'emag',
    'arm_thunderx2': 'thunderx2',
    'arm_a64fx': 'a64fx',
    'arm_kunpeng': 'hip08',
    'arm_n1': 'neoverse-n1',
    'arm_v1': 'neoverse-v1',
    'arm_n2': 'neoverse-n2-v2',
    'arm_v2': 'neoverse-n2-v2',
}

Umask = collections.namedtuple('Umask', 'code is_default equivalent')
Answer = collections.namedtuple('Answer', 'config config1 umasks')


def ask(pmu, arguments=(), text=''):
    command = os.environ['ASK_ARM64' if pmu.startswith('arm_') else 'ASK_X86'].split()
    return subprocess.run([*command, *arguments], input=text, text=True, check=True,
                          env={**os.environ, 'LIBPFM_FORCE_PMU': pmu},
                          stdout=subprocess.PIPE).stdout.splitlines()


def events_of(pmu):
    """{event: {name: Umask}}. Of two with one name, libpfm4 finds the first."""
    events = {}
    for line in ask(pmu, ['list']):
        kind, name, *rest = line.upper().split()
        if kind == 'EVENT':
            umasks = {}
            events.setdefault(name, umasks)
        else:
            umasks.setdefault(name, Umask(int(rest[0], 16), rest[1] == '1', rest[2].strip('-')))
    if not events:
        raise SystemExit(f'this libpfm4 has no PMU {pmu}')
    return events


def parse_answer(line):
    if line == '-':
        return None
    config, config1, full = line.upper().split()
    return Answer(int(config, 16), int(config1, 16),
                  [part for part in full.split(':')[3:] if '=' not in part])


def encode(pmu, strings):
    """{(event, umask, ...): Answer, or None if libpfm4 refuses it}"""
    lines = ask(pmu, text='\n'.join(map(':'.join, strings)))
    return dict(zip(strings, map(parse_answer, lines), strict=True))


def catalog_lines(model, keyword):
    """The second word of each such line in the vendor's table, and the words after it."""
    path, = glob.glob(f'{ROOT}/arch/*/events/{model}.catalog')
    with open(path) as file:
        return [line.split()[1:] for line in file if line.startswith(keyword + ' ')]
