//! A fight lives on the main thread, and a scene may have its nodes processed on others.

use godot::init::is_main_thread;
use godot::prelude::*;

/// Off the main thread, has a method called again on it, and returns true.
pub fn is_put_off<T: Inherits<Object>>(node: &Gd<T>, method: &str, arguments: &[Variant]) -> bool {
    if !is_main_thread() {
        node.clone().upcast::<Object>().call_deferred(method, arguments);
    }
    !is_main_thread()
}

/// A callable that any thread may call, where there are threads.
pub fn any_thread(name: &'static str, work: impl FnMut(&[&Variant]) + Send + Sync + 'static) -> Callable {
    #[cfg(feature = "threads")]
    return Callable::from_sync_fn(name, work);
    #[cfg(not(feature = "threads"))]
    Callable::from_fn(name, work)
}

/// Has something done on the main thread, after the calls that are deferred already.
pub fn defer(work: impl Fn() + Send + Sync + 'static) {
    any_thread("deferred", move |_| work()).call_deferred(&[]);
}

/// Whether this is the main thread. If not, that is reported once.
pub fn require_main_thread() -> bool {
    static REPORTED: std::sync::Once = std::sync::Once::new();
    if !is_main_thread() {
        REPORTED.call_once(|| {
            godot_error!(
                "Melee Kit: a fight was read or changed from another thread, which does nothing. Use call_deferred(), or give that script's node the main thread's process group."
            )
        });
    }
    is_main_thread()
}
