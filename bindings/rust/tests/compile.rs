// SPDX-License-Identifier: MIT
//! Targets, plans, listings and decoding. None of it needs a PMU.

use evc::{ByteOrder, EntryKind, ErrorKind, Query, Request, Target, TargetOptions};
use std::path::PathBuf;
use std::{fs, thread};

const LOAD_LATENCY: &str = "mem_trans_retired.load_latency_gt_64";

fn skylake() -> Target {
    Target::open("intel-skylakex").unwrap()
}

fn scratch_file(name: &str, text: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, text).unwrap();
    path
}

fn configs(plan: &evc::Plan) -> Vec<u64> {
    let attrs = plan.events().map(|event| event.attr.unwrap());
    attrs.map(|attr| attr.get("config").unwrap()).collect()
}

#[test]
fn every_builtin_target_opens() {
    assert!(Target::builtin_names().any(|name| name == "amd-zen4"));
    for name in Target::builtin_names() {
        let plan = Target::open(name).unwrap().compile("faults").unwrap();
        assert_eq!(configs(&plan), [2]);
    }
    assert!(evc::version().starts_with("0."));
}

#[test]
fn a_hybrid_has_an_event_for_each_type_of_core() {
    let target = Target::open("intel-alderlake").unwrap();
    let plan = target.compile("cycles:u").unwrap();
    let mut pmus: Vec<_> = plan.events().map(|event| event.pmu.unwrap()).collect();
    pmus.sort();
    assert_eq!(pmus, ["cpu_atom", "cpu_core"]);
    for event in plan.events() {
        assert!(event.flags.core_type() && event.cpus.is_some());
        assert_eq!(event.output, Some(0));
    }
    let cpus = plan.events().map(|event| event.system_wide_cpus().unwrap());
    assert_eq!(cpus.collect::<Vec<_>>(), [[4, 5, 6, 7], [0, 1, 2, 3]]);
    assert_eq!(plan.outputs().next().unwrap().parts, [0, 1]);

    let request = Request::from("cycles").pmu("atom");
    assert_eq!(target.compile(request).unwrap().events().count(), 1);
}

#[test]
fn an_attr_has_the_kernels_bytes() {
    let plan = skylake().compile(LOAD_LATENCY).unwrap();
    let attr = plan.events().next().unwrap().attr.unwrap();
    assert_eq!(attr.get("config1"), Some(0x40));
    assert_eq!((attr.get("colour"), attr.get("config\0")), (None, None));

    let bytes = attr.to_bytes(128).unwrap();
    assert_eq!(bytes[0..4], 4_u32.to_ne_bytes());
    assert_eq!(bytes[4..8], 128_u32.to_ne_bytes());
    assert_eq!(bytes[8..16], 0x1cd_u64.to_ne_bytes());

    let mut big = [0xff; 72];
    attr.write(&mut big, ByteOrder::Big).unwrap();
    assert_eq!(big[56..64], 0x40_u64.to_be_bytes());
    assert_eq!(plan.target().decode_bytes(&big).unwrap().name, LOAD_LATENCY);
}

#[test]
fn an_attr_is_never_cut_short() {
    let plan = skylake().compile("cpu/event=1,config2=1/").unwrap();
    let attr = plan.events().next().unwrap().attr.unwrap();
    assert_eq!(attr.to_bytes(64).unwrap_err().kind(), ErrorKind::TooBig);
    assert_eq!(attr.to_bytes(0).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn a_request_reaches_the_plan() {
    let request = Request::new().terms("period=1000").events("{cycles,cs}");
    let plan = skylake().compile(request.all_user()).unwrap();
    assert_eq!(configs(&plan), [0, 3]);
    for event in plan.events() {
        assert_eq!(event.leader, 0);
        assert_eq!(event.attr.unwrap().get("sample_period"), Some(1000));
        assert_eq!(event.attr.unwrap().get("exclude_kernel"), Some(1));
    }

    let plan = skylake().compile(Request::new().metrics("ipc")).unwrap();
    assert_eq!(plan.metrics().next().unwrap().inputs.len(), 2);
    assert!(plan.outputs().all(|output| output.for_metric));

    let plan = skylake().compile(Request::new().set("default").ratios());
    assert!(plan.unwrap().metrics().any(|metric| metric.flags.ratio()));
}

#[test]
fn some_events_have_no_attr() {
    let target = Target::open("amd-zen4").unwrap();
    let plan = target.compile("tx-start,duration_time").unwrap();
    let events: Vec<_> = plan.events().collect();
    assert!(events[0].unavailable.is_some());
    assert_eq!(events[1].tool.as_deref(), Some("duration_time"));
    for event in events {
        assert!(event.attr.is_none() && event.decode().unwrap().is_none());
    }

    let error = target.compile(Request::from("tx-start").strict());
    assert_eq!(error.unwrap_err().kind(), ErrorKind::Unavailable);
}

#[test]
fn an_error_has_its_place_and_its_cure() {
    let request = Request::from("cs").events("faults,cylces");
    let error = skylake().compile(request).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
    assert_eq!(error.code(), "unknown-event");
    assert_eq!((error.input(), error.span()), (Some(1), Some(7..13)));
    assert!(error.hint().unwrap().contains("cycles"));

    let text = error.to_string();
    assert!(text.starts_with(error.message()));
    assert!(text.contains("  faults,cylces\n         ^~~~~~"));
    assert_eq!(format!("{error:?}"), text);
    let _: Box<dyn std::error::Error + Send + Sync> = error.into();

    assert_eq!(skylake().compile("{cs").unwrap_err().code(), "syntax");
    let error = Target::open("intel-zeppelin").unwrap_err();
    assert_eq!((error.code(), error.input()), ("unknown-target", None));
}

#[test]
fn a_nul_does_not_end_a_text() {
    let target = skylake();
    let error = target.compile(Request::from("cs").events("cs\0,x"));
    let error = error.unwrap_err();
    assert_eq!((error.input(), error.span()), (Some(1), Some(2..3)));
    for error in [
        error,
        Target::open("amd-zen4\0").unwrap_err(),
        TargetOptions::new().catalog("\0").open().unwrap_err(),
        target.search("miss\0").unwrap_err(),
        target.list(&Query::new().glob("\0")).unwrap_err(),
        target.decode("type=1\0").unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Invalid);
        assert!(error.message().contains("NUL") && !error.to_string().contains('\0'));
    }
}

#[test]
fn a_snapshot_is_a_target() {
    let text = skylake().snapshot().unwrap().text;
    let from_file = Target::open(scratch_file("skylake.txt", &text));
    let from_memory = TargetOptions::new().snapshot(text).open();
    for target in [from_file, from_memory] {
        let plan = target.unwrap().compile(LOAD_LATENCY).unwrap();
        assert_eq!(configs(&plan), [0x1cd]);
    }
    assert!(TargetOptions::new().snapshot("").open().is_err());
}

#[test]
fn roots_reach_the_library() {
    for options in [
        TargetOptions::new().sysfs_root("/no/such/root"),
        TargetOptions::new().procfs_root("/no/such/root"),
    ] {
        assert!(options
            .open()
            .unwrap_err()
            .message()
            .contains("/no/such/root"));
    }
}

#[test]
fn another_cpus_tables_can_be_used() {
    let request = || Request::from("mem_load_uops_retired.l1_miss").strict();
    let options = TargetOptions::new().name("intel-skylakex");
    assert!(options.open().unwrap().compile(request()).is_err());
    let target = options.cpu_id("haswell").open().unwrap();
    assert_eq!(configs(&target.compile(request()).unwrap()), [0x8d1]);
}

#[test]
fn a_listing_is_narrowed() {
    let target = skylake();
    let query = Query::new().kind(EntryKind::Vendor).glob("*latency_gt_64");
    let entries = target.list(&query).unwrap().entries;
    assert_eq!(entries.len(), 1);
    assert_eq!(entries[0].name, LOAD_LATENCY);
    assert_eq!(entries[0].kind, EntryKind::Vendor);
    assert!(entries[0].flags.core());

    let query = Query::new().kind(EntryKind::Pmu).pmu("cpu");
    let fields = &target.list(&query).unwrap().entries[0].fields;
    let umask = fields.iter().find(|field| field.name == "umask").unwrap();
    assert_eq!((umask.layout.as_str(), umask.bits), ("config:8-15", 8));

    let all = target.list(&Query::new()).unwrap().entries;
    let faults = all.iter().find(|entry| entry.name == "page-faults");
    assert_eq!(faults.unwrap().aliases, ["faults"]);
}

#[test]
fn a_search_warns_if_no_entry_has_every_word() {
    let found = skylake().search("branch miss").unwrap();
    assert!(found.entries[0].name.contains("br") && found.warnings.is_empty());
    let found = skylake().search("branch miss zeppelin").unwrap();
    assert!(!found.entries.is_empty());
    assert!(found.warnings[0].to_string().starts_with("warning: "));
}

#[test]
fn an_attr_gets_its_name_back() {
    let target = skylake();
    let decoded = &target.decode("type=4,config=0x1cd,config1=0x40").unwrap()[0];
    assert!(decoded.exact && decoded.name.starts_with(LOAD_LATENCY));
    let event = decoded.terms.iter().find(|term| term.name == "event");
    assert_eq!(event.unwrap().value, 0xcd);

    let plan = target.compile("cpu/event=0xd1,umask=8/u").unwrap();
    let event = plan.events().next().unwrap();
    let name = event.decode().unwrap().unwrap().name;
    assert_eq!(name, "mem_load_retired.l1_miss:u");

    let mut bytes = event.attr.unwrap().to_bytes(512).unwrap();
    bytes[511] = 1;
    assert_eq!(target.decode_bytes(&bytes).unwrap().unknown.len(), 1);
    for size in [0, 3, 8, 511] {
        assert!(target.decode_bytes(&bytes[..size]).is_err());
    }
}

#[test]
fn threads_share_targets_and_plans() {
    fn is_shared<T: Send + Sync>(_: &T) {}

    let target = skylake();
    let plan = target.compile(LOAD_LATENCY).unwrap();
    is_shared(&(&target, &plan, plan.events().next()));
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..100 {
                    let again = target.compile(LOAD_LATENCY).unwrap();
                    assert_eq!(configs(&again), configs(&plan));
                }
            });
        }
    });
}
