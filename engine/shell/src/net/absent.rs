//! A browser has no UDP, so there a lobby never opens.

use coinop_assets::{Error, Result};
use coinop_core::Input;

use super::{Health, Meeting, Parting, Side};
use crate::Cabinet;
use crate::cabinet::Run;

pub(crate) enum Lobby {}
pub(crate) enum Match {}

impl Lobby {
    pub(crate) fn open(_: &Side, _: impl FnOnce() -> Result<Box<dyn Run>>) -> Result<Self> {
        Err(Error::new("online play is not possible in a browser"))
    }

    pub(crate) fn invitation(&self) -> Option<(&[String], &str)> {
        match *self {}
    }

    pub(crate) fn take_news(&mut self) -> Option<String> {
        match *self {}
    }

    pub(crate) fn poll(&mut self, _: &[Cabinet], _: u8) -> Result<Option<Meeting>> {
        match *self {}
    }
}

impl Match {
    pub(crate) fn seat(&self) -> usize {
        match *self {}
    }

    pub(crate) fn health(&self) -> Option<Health> {
        match *self {}
    }

    pub(crate) fn poll(&mut self, _: &mut dyn Run) -> Option<Parting> {
        match *self {}
    }

    pub(crate) fn should_wait(&mut self) -> bool {
        match *self {}
    }

    pub(crate) fn tick(&mut self, _: &mut dyn Run, _: impl FnOnce(&mut dyn Run) -> Input) -> bool {
        match *self {}
    }
}
