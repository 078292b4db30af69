//! A tiny wasm module of its own that reads the text form. JavaScript that has not warmed up
//! takes several times as long.
#![no_std]

#[allow(dead_code)]
mod format;

/// Reads `length` characters at `text` into `size` bytes just after them. It works in as many
/// bytes after those, and eight more.
///
/// # Safety
/// That memory must exist, and be used for nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unpack(text: *mut u8, length: usize, size: usize) {
    let part = |start, length| unsafe { core::slice::from_raw_parts_mut(text.add(start), length) };
    let scratch = part(length + size, size + format::LONGEST_PHRASE);
    format::unpack(part(0, length), part(length, size), scratch);
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
