//! Joins any number of providers to any number of consumers.

use keytick::lists::retain;
use keytick::{Control, ControlKind, Device, DeviceInfo, Event, Key, Sink, Time};
use keytick_web::{as_one_event, now};

use crate::base::*;

/// Where a consumer takes events in.
#[derive(Clone)]
pub struct Port(pub(crate) Rc<RefCell<dyn Sink>>);

/// One provider's way to one consumer.
pub struct Wire {
    port: Port,
    /// Whether it carries keys by their meaning, and not by their place.
    by_meaning: bool,
    /// A bit for each device that it has carried a hold of.
    devices: Cell<u32>,
}

impl Wire {
    #[inline(always)]
    fn carries(&self, event: Event) -> bool {
        match event.control.kind() {
            _ if event.device != Device::KEYBOARD => true,
            ControlKind::Key(_) => !self.by_meaning,
            ControlKind::Custom => self.by_meaning,
            _ => true,
        }
    }

    /// The consumer, if it is to hear `event`.
    #[inline(always)]
    fn open(&self, event: Event) -> Option<&RefCell<dyn Sink>> {
        let holds = event.control == Control::DEVICE || event.control.kind() != ControlKind::Other;
        self.devices.update(|devices| devices | u32::from(holds) << event.device.index());
        self.carries(event).then_some(&self.port.0)
    }
}

/// The sink of one provider.
#[derive(Clone, Default)]
pub struct Feed(Rc<Outlets>);

#[derive(Default)]
struct Outlets {
    wires: RefCell<Vec<Rc<Wire>>>,
    /// What each key is known to type, by its index, and whether focus is elsewhere, for consumers that join later.
    layout: RefCell<Vec<Option<char>>>,
    is_blurred: Cell<bool>,
}

impl Feed {
    /// Feeds `port` until the link is dropped.
    pub fn connect(&self, port: &Port, by_meaning: bool) -> Link {
        let wire = Rc::new(Wire { port: port.clone(), by_meaning, devices: Cell::new(0) });
        self.0.wires.borrow_mut().push(wire.clone());
        let mut sink = port.0.borrow_mut();
        for (index, &typed) in self.0.layout.borrow().iter().enumerate() {
            if let Some((key, typed)) = Key::from_index(index as u8).zip(typed) {
                sink.learn(DeviceInfo::Key(key, typed));
            }
        }
        if self.0.is_blurred.get() {
            sink.push(Event::blur(now()));
        }
        Link { feed: self.clone(), wire }
    }

    fn each(&self, event: Event, give: &mut dyn FnMut(&mut dyn Sink)) {
        for sink in self.0.wires.borrow().iter().filter_map(|wire| wire.open(event)) {
            give(&mut *sink.borrow_mut());
        }
    }
}

impl Sink for Feed {
    fn push(&mut self, event: Event) -> bool {
        if event.control == Control::FOCUS {
            self.0.is_blurred.set(event.change != keytick::Change::Down);
        }
        let mut used = false;
        for wire in self.0.wires.borrow().iter() {
            if let Some(sink) = wire.open(event) {
                used |= sink.borrow_mut().push(event);
            }
        }
        used
    }

    fn push_together(&mut self, events: &[Event]) {
        if let Some(&first) = events.first() {
            self.each(first, &mut |sink| sink.push_together(events));
        }
    }

    fn learn(&mut self, info: DeviceInfo) {
        if let DeviceInfo::Key(key, typed) = info {
            let mut layout = self.0.layout.borrow_mut();
            let index = usize::from(key.index());
            if layout.len() <= index {
                layout.resize(index + 1, None);
            }
            if layout[index].replace(typed) == Some(typed) {
                return;
            }
        }
        self.0.wires.borrow().iter().for_each(|wire| wire.port.0.borrow_mut().learn(info));
    }

    fn describe_pad(&self, query: &mut keytick::source::PadQuery) {
        self.0.wires.borrow().iter().for_each(|wire| wire.port.0.borrow().describe_pad(query));
    }

    fn listens_to(&self, device: Device) -> bool {
        self.0.wires.borrow().iter().any(|wire| wire.port.0.borrow().listens_to(device))
    }

    fn uses(&self, event: Event) -> bool {
        self.0
            .wires
            .borrow()
            .iter()
            .any(|wire| wire.carries(event) && wire.port.0.borrow().uses(event))
    }

    fn retract(&mut self, fake: Event, now: Time) {
        self.each(fake, &mut |sink| sink.retract(fake, now));
    }
}

/// A connection from a provider to a consumer.
pub struct Link {
    feed: Feed,
    wire: Rc<Wire>,
}

impl Drop for Link {
    /// Ends the connection, and cancels what the consumer held through it.
    fn drop(&mut self) {
        retain(&mut self.feed.0.wires.borrow_mut(), |wire| !Rc::ptr_eq(wire, &self.wire));
        let devices = self.wire.devices.take();
        as_one_event(|| {
            for index in (0..Device::COUNT).filter(|index| devices >> index & 1 != 0) {
                let Some(device) = Device::from_index(index) else { continue };
                let end =
                    if device.pad_number().is_some() { Event::disconnect } else { Event::cancel };
                self.wire.port.0.borrow_mut().push(end(now(), device));
            }
        });
    }
}
