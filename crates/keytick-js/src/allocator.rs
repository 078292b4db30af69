//! The allocator. It tells JavaScript when memory has grown, which empties every view of it, so
//! that a handle's read need not check.

use core::alloc::{GlobalAlloc, Layout};
use core::arch::wasm32::memory_size;

use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../wasm.js")]
extern "C" {
    #[wasm_bindgen(js_name = renewViews)]
    fn renew_views();
}

/// Talc is smaller to download than the standard allocator.
struct Allocator(WasmDynamicTalc);

#[global_allocator]
static ALLOCATOR: Allocator = Allocator(new_wasm_dynamic_allocator());

fn watching_growth(allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let pages = memory_size(0);
    let block = allocate();
    if memory_size(0) != pages {
        renew_views();
    }
    block
}

// SAFETY: each call goes to Talc unchanged, and `renew_views` does not call into the module.
unsafe impl GlobalAlloc for Allocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        watching_growth(|| unsafe { self.0.alloc(layout) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { self.0.dealloc(block, layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        watching_growth(|| unsafe { self.0.realloc(block, layout, size) })
    }
}
