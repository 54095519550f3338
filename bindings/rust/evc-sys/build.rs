// SPDX-License-Identifier: MIT
//! Links an installed libevc, or else builds one. The README of the crate evc lists the settings.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{self, Command};

const VERSION: &str = env!("CARGO_PKG_VERSION");

type Result<T> = std::result::Result<T, String>;

#[derive(Clone, Copy, PartialEq)]
enum Link {
    Auto,
    Shared,
    Static,
    Source,
}

fn setting(name: &str) -> Option<String> {
    println!("cargo:rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn from_cargo(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn is_cross_build() -> bool {
    from_cargo("HOST") != from_cargo("TARGET")
}

/// Returns what the command printed.
fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command
        .output()
        .map_err(|error| format!("cannot run {program}: {error}"))?;
    let printed = String::from_utf8_lossy(&output.stdout);
    if output.status.success() {
        return Ok(printed.trim().to_owned());
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    Err(format!("{command:?} failed:\n{printed}{errors}"))
}

/// Tells the tests, and a dependent's build script in `DEP_EVC_INCLUDE`, where the headers are.
fn export_headers(folder: &Path) {
    println!("cargo:include={}", folder.display());
    println!("cargo:rustc-env=EVC_INCLUDE={}", folder.display());
}

fn pkg_config(options: &[&str]) -> Result<String> {
    let program = setting("PKG_CONFIG").unwrap_or_else(|| "pkg-config".into());
    run(Command::new(program).args(options).arg("evc"))
}

fn installed_folder(variable: &str) -> Result<PathBuf> {
    let escaped = pkg_config(&["--variable", variable])?;
    Ok(escaped.replace("\\ ", " ").into())
}

/// An older library has shorter structs than this crate reads, and another major has another ABI.
fn check_installed() -> Result<()> {
    setting("PKG_CONFIG_PATH");
    let has_own_folder = setting("PKG_CONFIG_LIBDIR").is_some();
    let has_own_program = setting("PKG_CONFIG").is_some();
    if is_cross_build() && !has_own_folder && !has_own_program {
        return Err("set PKG_CONFIG_LIBDIR to the folder of the target's evc.pc".into());
    }
    let found = pkg_config(&["--modversion"])?;
    if found.split('.').next() != VERSION.split('.').next()
        || pkg_config(&["--atleast-version", VERSION]).is_err()
    {
        return Err(format!(
            "libevc {found} is installed, but this crate is for {VERSION}"
        ));
    }
    Ok(())
}

fn link_installed(link: Link) -> Result<()> {
    let folder = installed_folder("libdir")?;
    let archive = folder.join("libevc.a");
    // pkg-config names only folders that are not the system's, where the loader may not look.
    let is_elsewhere = !pkg_config(&["--libs-only-L"])?.is_empty();
    let is_all_static = from_cargo("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    let prefers_static = is_all_static || (is_elsewhere && archive.exists());

    println!("cargo:rustc-link-search=native={}", folder.display());
    if link == Link::Static || (link == Link::Auto && prefers_static) {
        println!("cargo:rerun-if-changed={}", archive.display());
        println!("cargo:rustc-link-lib=static=evc");
        // The standard library links the parts of libc, in the way that the target needs.
        for flag in pkg_config(&["--static", "--libs-only-l"])?.split_whitespace() {
            if !["-levc", "-ldl", "-lm", "-lpthread"].contains(&flag) {
                println!("cargo:rustc-link-lib={}", &flag[2..]);
            }
        }
    } else {
        println!("cargo:rustc-link-lib=dylib=evc");
    }
    export_headers(&installed_folder("includedir")?);
    Ok(())
}

/// The archive in a packaged crate, or else the checkout that this crate is a part of.
fn find_source(out: &Path) -> Result<PathBuf> {
    let here = PathBuf::from(from_cargo("CARGO_MANIFEST_DIR"));
    let archive = here.join(format!("evc-{VERSION}.tar.gz"));
    if archive.exists() {
        run(Command::new("cmake")
            .args(["-E", "tar", "xf"])
            .arg(archive)
            .current_dir(out))?;
        return Ok(out.join(format!("evc-{VERSION}")));
    }
    let checkout = here
        .ancestors()
        .nth(3)
        .filter(|top| top.join("src/include/evc/evc.h").exists())
        .ok_or("this copy of evc-sys has no source archive, and is not in a checkout of evc")?;
    for part in ["CMakeLists.txt", "arch", "cmake", "grammar", "src"] {
        println!("cargo:rerun-if-changed={}", checkout.join(part).display());
    }
    Ok(checkout.to_owned())
}

fn build_source() -> Result<()> {
    let out = PathBuf::from(from_cargo("OUT_DIR"));
    let build = out.join("build");
    let source = find_source(&out)?;
    let mut configure = Command::new("cmake");

    configure.arg("-S").arg(&source).arg("-B").arg(&build);
    configure.args(["-DEVC_COMMANDS=OFF", "-DEVC_TESTS=OFF", "-DEVC_INSTALL=OFF"]);
    // A meter counts some of its own instructions, so the library is optimized in every profile.
    let build_type = setting("CMAKE_BUILD_TYPE").unwrap_or_else(|| "Release".into());
    configure.arg(format!("-DCMAKE_BUILD_TYPE={build_type}"));
    configure.arg(match setting("EVC_TABLES") {
        Some(tables) => format!("-DEVC_TABLES={tables}"),
        None => "-UEVC_TABLES".into(),
    });
    if let Some(file) = setting("CMAKE_TOOLCHAIN_FILE") {
        configure.arg(format!("-DCMAKE_TOOLCHAIN_FILE={file}"));
    } else if is_cross_build() {
        let target = from_cargo("TARGET");
        return Err(format!("set CMAKE_TOOLCHAIN_FILE to a file for {target}"));
    }
    if setting("CMAKE_GENERATOR").is_none() && run(Command::new("ninja").arg("--version")).is_ok() {
        configure.env("CMAKE_GENERATOR", "Ninja");
    }
    run(&mut configure)?;
    run(Command::new("cmake")
        .arg("--build")
        .arg(&build)
        .args(["--target", "evc-static", "--parallel"])
        .arg(from_cargo("NUM_JOBS")))?;

    println!("cargo:rustc-link-search=native={}", build.display());
    println!("cargo:rustc-link-lib=static=evc");
    export_headers(&source.join("src/include"));
    Ok(())
}

fn link() -> Result<()> {
    if from_cargo("CARGO_CFG_TARGET_OS") != "linux" {
        return Err("evc is for Linux only".into());
    }
    let link = match setting("EVC_LINK").as_deref() {
        None => Link::Auto,
        Some("shared") => Link::Shared,
        Some("static") => Link::Static,
        Some("source") => Link::Source,
        Some(other) => {
            return Err(format!(
                "EVC_LINK is '{other}', and must be shared, static or source"
            ))
        }
    };
    if link == Link::Source {
        return build_source();
    }
    match check_installed() {
        Ok(()) => link_installed(link),
        Err(why) if link == Link::Auto => build_source().map_err(|error| {
            format!("cannot build libevc: {error}\n\nNor is there an installed one to use: {why}")
        }),
        Err(why) => Err(format!("EVC_LINK asks for an installed libevc: {why}")),
    }
}

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    if let Err(error) = link() {
        eprintln!("error: {error}");
        process::exit(1);
    }
}
