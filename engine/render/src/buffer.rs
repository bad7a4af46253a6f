//! Buffers that are rewritten every frame.

use std::marker::PhantomData;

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

/// Per-instance data. It grows to the largest frame so far.
pub(crate) struct InstanceBuffer {
    label: &'static str,
    buffer: wgpu::Buffer,
}

impl InstanceBuffer {
    pub(crate) fn new(gpu: &Gpu, label: &'static str) -> Self {
        Self { label, buffer: create(gpu, label, 1 << 16, wgpu::BufferUsages::VERTEX) }
    }

    pub(crate) fn write(&mut self, gpu: &Gpu, instances: &[impl Pod]) {
        let bytes: &[u8] = bytemuck::cast_slice(instances);
        if bytes.len() as u64 > self.buffer.size() {
            self.buffer = create(
                gpu,
                self.label,
                bytes.len().next_power_of_two(),
                wgpu::BufferUsages::VERTEX,
            );
        }
        if !bytes.is_empty() {
            gpu.queue.write_buffer(&self.buffer, 0, bytes);
        }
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
