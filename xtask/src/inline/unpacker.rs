//! A wasm module of its own, under a kilobyte, that reads the text form. JavaScript that has not
//! warmed up takes several times as long.
#![no_std]

#[allow(dead_code)]
mod format;

/// Reads `length` characters at `text` into `size` bytes just after them.
///
/// # Safety
/// That memory must exist, and be used for nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unpack(text: *mut u8, length: usize, size: usize) {
    let memory = unsafe { core::slice::from_raw_parts_mut(text, length + size) };
    if let Some((text, module)) = memory.split_at_mut_checked(length) {
        format::unpack(text, module);
    }
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
