// SPDX-License-Identifier: MIT
//! Has a C compiler hold each declaration of this crate against the linked library's headers.

use std::env;
use std::fmt::Display;
use std::io::Write;
use std::mem::size_of;
use std::os::raw::{c_char, c_void};
use std::process::{Command, Stdio};

/// A type that has a spelling in C.
pub trait Spelled {
    fn spelling() -> String;
}

macro_rules! spell {
    ($type:ty, $spelling:expr) => {
        impl $crate::probe::Spelled for $type {
            fn spelling() -> String {
                $spelling.into()
            }
        }
    };
}
pub(crate) use spell;

spell!(bool, "bool");
spell!(c_char, "char");
spell!(c_void, "void");
spell!(f64, "double");
spell!(i32, "int32_t");
spell!(u32, "uint32_t");
spell!(u64, "uint64_t");
spell!(usize, "size_t");

impl<T: Spelled> Spelled for *const T {
    fn spelling() -> String {
        T::spelling() + " const *"
    }
}

impl<T: Spelled> Spelled for *mut T {
    fn spelling() -> String {
        T::spelling() + " *"
    }
}

pub fn constant(name: &str, value: impl Display) -> String {
    let value = value.to_string();
    let suffix = if value.starts_with('-') { "" } else { "u" };
    format!("{name} == {value}{suffix}")
}

/// All but two structs may gain members at their end.
pub fn size<T: Spelled>(_: &T) -> String {
    let name = T::spelling();
    let is_final = ["struct evc_span", "struct evc_input"].contains(&name.as_str());
    let relation = if is_final { "==" } else { ">=" };
    format!("sizeof({name}) {relation} {}", size_of::<T>())
}

pub fn member<T: Spelled, M: Spelled>(whole: &T, member: &M, name: &str) -> String {
    let offset = member as *const M as usize - whole as *const T as usize;
    let (whole, member) = (T::spelling(), M::spelling());
    format!("offsetof({whole}, {name}) == {offset} && IS((({whole} *)0)->{name}, {member})")
}

pub fn function(name: &str, arguments: &[String], result: &[String]) -> String {
    let list = |types: &[String]| match types {
        [] => "void".into(),
        _ => types.join(", "),
    };
    format!("IS({name}, {}({}))", list(result), list(arguments))
}

/// Returns the compiler's complaints, if a claim is false.
fn check(claims: &[String]) -> Result<(), String> {
    let mut source = String::from(
        "#include <evc/evc.h>\n\
         #define IS(thing, type) __builtin_types_compatible_p(__typeof__(thing), type)\n",
    );
    for claim in claims {
        source += &["_Static_assert(", claim, ", \"", claim, "\");\n"].concat();
    }
    let mut compiler = Command::new(env::var_os("CC").unwrap_or_else(|| "cc".into()))
        .args(["-fsyntax-only", "-I", env!("EVC_INCLUDE"), "-xc", "-"])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("a C compiler");
    let input = compiler.stdin.as_mut().unwrap();
    input.write_all(source.as_bytes()).unwrap();
    let output = compiler.wait_with_output().unwrap();
    match output.status.success() {
        true => Ok(()),
        false => Err(String::from_utf8_lossy(&output.stderr).into_owned()),
    }
}

#[test]
fn declarations_are_those_of_the_headers() {
    let claims = [
        crate::constant_claims(),
        crate::struct_claims(),
        crate::function_claims(),
    ];
    if let Err(complaints) = check(&claims.concat()) {
        panic!("{complaints}");
    }
}

#[test]
fn a_wrong_declaration_is_caught() {
    let times = crate::evc_times {
        elapsed: 0,
        user: 0,
        system: 0,
    };
    for claim in [
        member(&times, &times.user, "system"),
        function("evc_version", &[], &[i32::spelling()]),
    ] {
        assert!(check(&[claim]).unwrap_err().contains("assert"));
    }
}

#[test]
fn the_crate_has_the_version_of_the_headers() {
    let claims = [
        concat!("EVC_VERSION_MAJOR == ", env!("CARGO_PKG_VERSION_MAJOR")).into(),
        concat!("EVC_VERSION_MINOR >= ", env!("CARGO_PKG_VERSION_MINOR")).into(),
    ];
    assert_eq!(check(&claims), Ok(()));
}
