//! Buffers that are rewritten every frame.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;

use crate::gpu::Gpu;

pub(crate) fn create(
    gpu: &Gpu,
    label: &str,
    size: usize,
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// Instances, vertices or indices. It grows to the largest frame so far.
pub(crate) struct FrameBuffer {
    label: &'static str,
    buffer: wgpu::Buffer,
}

impl FrameBuffer {
    pub(crate) fn new(gpu: &Gpu, label: &'static str) -> Self {
        Self { label, buffer: create(gpu, label, 1 << 16, wgpu::BufferUsages::VERTEX) }
    }

    pub(crate) fn of_indices(gpu: &Gpu, label: &'static str) -> Self {
        Self { label, buffer: create(gpu, label, 1 << 16, wgpu::BufferUsages::INDEX) }
    }

    pub(crate) fn write(&mut self, gpu: &Gpu, items: &[impl Pod]) {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        self.make_room(gpu, bytes.len());
        if !bytes.is_empty() {
            gpu.queue.write_buffer(&self.buffer, 0, bytes);
        }
    }

    /// What it holds is lost if it has to grow.
    pub(crate) fn make_room(&mut self, gpu: &Gpu, bytes: usize) {
        if bytes as u64 > self.buffer.size() {
            self.buffer = create(gpu, self.label, bytes.next_power_of_two(), self.buffer.usage());
        }
    }

    /// Memory that goes to these bytes of the buffer, which saves copying them there.
    pub(crate) fn staging(
        &self,
        gpu: &Gpu,
        bytes: Range<usize>,
    ) -> Option<wgpu::QueueWriteBufferView> {
        gpu.queue.write_buffer_with(
            &self.buffer,
            bytes.start as u64,
            wgpu::BufferSize::new(bytes.len() as u64)?,
        )
    }

    pub(crate) fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(..)
    }
}

/// One value that a whole draw call reads, in a bind group of its own.
pub(crate) struct Uniform<T> {
    buffer: wgpu::Buffer,
    pub(crate) group: wgpu::BindGroup,
    value: PhantomData<T>,
}

impl<T: Pod> Uniform<T> {
    pub(crate) fn new(gpu: &Gpu, label: &str, layout: &wgpu::BindGroupLayout) -> Self {
        let buffer = create(gpu, label, size_of::<T>(), wgpu::BufferUsages::UNIFORM);
        let group = gpu.bind_group(label, layout, &[buffer.as_entire_binding()]);
        Self { buffer, group, value: PhantomData }
    }

    pub(crate) fn write(&self, gpu: &Gpu, value: &T) {
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(value));
    }
}
