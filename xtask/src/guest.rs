//! Runs a test program under a Linux kernel of its own, which has `/dev/uinput` even where the
//! machine has not.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::setup;

const MODULES: [&str; 2] = ["evdev.ko", "uinput.ko"];
const PASSED: &str = "guest tests passed";

/// Boots a guest that runs the ignored tests of `program`, one at a time.
pub fn run_ignored_tests(sh: &Shell, program: &Path) -> Result<()> {
    setup::apt(sh, &["qemu-system-x86", "busybox-static", "cpio", "xz-utils"])?;
    let kernel = kernel(sh)?;
    let root = sh.create_temp_dir()?;
    let root = root.path();
    sh.copy_file(program, root.join("test"))?;
    sh.copy_file("/bin/busybox", root.join("busybox"))?;
    for module in MODULES {
        sh.copy_file(kernel.join(module), root)?;
    }
    let libraries = cmd!(sh, "ldd {program}").read()?;
    for library in libraries.split_whitespace().filter(|word| word.starts_with('/')) {
        cmd!(sh, "cp --parents --dereference {library} {root}").quiet().run()?;
    }
    let init = root.join("init");
    sh.write_file(&init, init_script())?;
    cmd!(sh, "chmod +x {init}").quiet().run()?;

    let initramfs = sh.create_temp_dir()?;
    let initramfs = initramfs.path().join("initramfs");
    let _in_root = sh.push_dir(root);
    let files = cmd!(sh, "find .").read()?;
    cmd!(sh, "cpio --quiet -o -H newc -O {initramfs}").stdin(files).quiet().run()?;

    let console = cmd!(
        sh,
        "timeout 600 qemu-system-x86_64 -accel tcg -m 512 -nic none -nographic -no-reboot
         -kernel {kernel}/vmlinuz -initrd {initramfs}
         -append 'console=ttyS0 quiet panic=-1 no_timer_check'"
    );
    let console = console.stdin("").ignore_status().read()?;
    // What comes before the tests is the firmware, which would clear the terminal.
    eprintln!("{}", console.find("running ").map_or(&*console, |at| &console[at..]));
    ensure!(console.contains(PASSED), "the tests failed in the guest");
    Ok(())
}

/// No udev runs in the guest, so gilrs is told to watch `/dev/input` itself.
fn init_script() -> String {
    format!(
        "#!/busybox sh
/busybox mkdir -p /bin /dev /proc /sys
/busybox --install -s /bin
mount -t devtmpfs dev /dev; mount -t proc proc /proc; mount -t sysfs sys /sys
for module in {modules}; do insmod /$module; done
GILRS_DISABLE_UDEV=1 /test --ignored --test-threads=1 --color=never && echo {PASSED}
poweroff -f
",
        modules = MODULES.join(" ")
    )
}

/// A folder with the distribution's kernel and its input modules, unpacked and never installed.
fn kernel(sh: &Shell) -> Result<PathBuf> {
    let folder = setup::cache()?.join("kernel");
    if folder.join("vmlinuz").exists() {
        return Ok(folder);
    }
    setup::apt_update(sh)?;
    let download = sh.create_temp_dir()?;
    let _in_download = sh.push_dir(download.path());
    let depends = cmd!(sh, "apt-cache depends linux-image-amd64").read().unwrap_or_default();
    let package = depends.split_whitespace().skip(1).find(|word| word.starts_with("linux-image-"));
    let package = package.context("this step needs Debian's package linux-image-amd64")?;
    cmd!(sh, "apt-get -qq download {package}").run()?;
    for archive in sh.read_dir(".")? {
        cmd!(sh, "dpkg-deb -x {archive} .").run()?;
    }
    sh.create_dir(&folder)?;
    // The kernel comes last, so that its presence shows that the rest is there.
    for name in MODULES.into_iter().chain(["vmlinuz"]) {
        let pattern = format!("{name}*");
        let found = cmd!(sh, "find . -type f -name {pattern} -print -quit").read()?;
        ensure!(!found.is_empty(), "{package} has no {name}");
        if found.ends_with(".xz") {
            cmd!(sh, "unxz {found}").run()?;
        }
        sh.copy_file(found.trim_end_matches(".xz"), folder.join(name))?;
    }
    Ok(folder)
}
