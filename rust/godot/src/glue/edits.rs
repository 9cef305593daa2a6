use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use godot::classes::Engine;
use godot::prelude::*;
use melee_core::id::Id;

use super::{Handle, look_up};

/// Counts how often a resource has changed, on whichever thread.
pub struct Edits {
    count: Arc<AtomicU32>,
    /// The resource, and the handler that counts.
    watch: Option<(Id, Callable)>,
}

impl Edits {
    pub fn of(mut resource: Gd<Resource>) -> Self {
        let count = Arc::new(AtomicU32::new(0));
        // The editor can unload this library while the resource lives on.
        let watch = (!Engine::singleton().is_editor_hint()).then(|| {
            let count = count.clone();
            let handler = super::any_thread("count_edit", move |_| _ = count.fetch_add(1, Ordering::Relaxed));
            resource.connect("changed", &handler);
            (resource.id(), handler)
        });
        Self { count, watch }
    }

    /// What is not watched counts as edited whenever it is asked.
    pub fn count(&self) -> u32 {
        self.count.fetch_add(self.watch.is_none().into(), Ordering::Relaxed)
    }
}

impl Drop for Edits {
    fn drop(&mut self) {
        if let Some((id, handler)) = &self.watch
            && let Some(mut resource) = look_up::<Resource>(*id)
        {
            resource.disconnect("changed", handler);
        }
    }
}
