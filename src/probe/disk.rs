//! What lies under a directory.

use std::io;
use std::path::Path;

pub struct Disk {
    pub used: u64,
    /// To an unprivileged user, as `df` and the broker count it.
    pub available: u64,
    pub file_system: Option<String>,
    pub device: Option<String>,
    pub kernel: String,
}

impl Disk {
    pub fn under(directory: &Path) -> io::Result<Self> {
        let space = rustix::fs::statvfs(directory)?;
        let system = rustix::system::uname();
        let mounts = std::fs::read_to_string("/proc/self/mounts").unwrap_or_default();
        let mount = mount_of(&mounts, &directory.canonicalize()?);
        Ok(Self {
            used: space.f_blocks.saturating_sub(space.f_bfree).saturating_mul(space.f_frsize),
            available: space.f_bavail.saturating_mul(space.f_frsize),
            device: mount.map(|(device, _)| device.into()),
            file_system: mount.map(|(_, file_system)| file_system.into()),
            kernel: format!("{} {}", system.sysname().to_string_lossy(), system.release().to_string_lossy()),
        })
    }
}

/// The device and type of the deepest mount above `path`; of equals, the last one mounted.
fn mount_of<'a>(mounts: &'a str, path: &Path) -> Option<(&'a str, &'a str)> {
    let above = |line: &'a str| {
        let mut fields = line.split(' ');
        let (device, point, file_system) = (fields.next()?, fields.next()?.replace("\\040", " "), fields.next()?);
        path.starts_with(&point).then_some((point.len(), (device, file_system)))
    };
    mounts.lines().filter_map(above).max_by_key(|(depth, _)| *depth).map(|(_, mount)| mount)
}
