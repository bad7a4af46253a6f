//! The lower bound for mixed sprites: a wgpu loop that writes 20 bytes for each straight to upload
//! memory. Its sprites are sorted by layer once, and its shader knows their size and their images.

use std::time::{Duration, Instant};

use coinop::internal::backend::Backend;
use pollster::block_on;
use wgpu::util::DeviceExt;
use work::{IMAGES, Mover, SCREEN, SPRITE_SIZE};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// An instance is a position, an angle, an image's number and a tint.
const INSTANCE_BYTES: usize = 20;

pub(crate) struct BareLoop {
    pub(crate) adapter_name: String,
    device: wgpu::Device,
    queue: wgpu::Queue,
    target: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
    images: wgpu::BindGroup,
    buffer: wgpu::Buffer,
    /// Each has its image's number and its tint.
    sprites: Vec<(Mover, [u32; 2])>,
    last_frame: Option<wgpu::SubmissionIndex>,
}

impl BareLoop {
    pub(crate) fn new(backend: Option<Backend>, count: usize) -> Self {
        let backends = backend.map_or(wgpu::Backends::all(), |name| {
            wgpu::Backends::from_comma_list(&format!("{name:?}"))
        });
        let defaults = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            flags: wgpu::InstanceFlags::empty(),
            ..defaults
        });
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = block_on(instance.request_adapter(&options)).unwrap();
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults(),
            ..Default::default()
        };
        let (device, queue) = block_on(adapter.request_device(&descriptor)).unwrap();

        let mut sprites =
            Vec::from_iter(work::some_movers(count).into_iter().zip((0..).map(work::sprite_style)));
        sprites.sort_by_key(|&(_, (_, layer, _))| layer);
        let pack = |(mover, (image, _, [red, green, blue])): (_, (usize, _, [u8; 3]))| {
            (mover, [image as u32, u32::from_le_bytes([red, green, blue, 255])])
        };
        let pipeline = create_pipeline(&device);
        let target =
            texture(SCREEN.map(|side| side as u32), wgpu::TextureUsages::RENDER_ATTACHMENT);
        let info = adapter.get_info();
        Self {
            adapter_name: format!("{} ({})", info.name, info.backend),
            target: device.create_texture(&target).create_view(&Default::default()),
            images: upload_images(&device, &queue, &pipeline.get_bind_group_layout(0)),
            buffer: device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: (count * INSTANCE_BYTES) as u64,
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }),
            sprites: sprites.into_iter().map(pack).collect(),
            last_frame: None,
            pipeline,
            device,
            queue,
        }
    }

    /// Submits a frame, waits for the one before it, and returns the CPU time.
    pub(crate) fn frame(&mut self) -> Duration {
        let started = Instant::now();
        let size = wgpu::BufferSize::new(self.buffer.size()).unwrap();
        let mut staging = self.queue.write_buffer_with(&self.buffer, 0, size).unwrap();
        let (slots, _) = staging.slice(..).into_chunks::<INSTANCE_BYTES>();
        for ((mover, [image, tint]), slot) in self.sprites.iter_mut().zip(slots) {
            mover.advance();
            let [x, y] = mover.position.map(f32::to_bits);
            slot.write(bytemuck::cast([x, y, mover.angle().to_bits(), *image, *tint]));
        }
        drop(staging);

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let target = wgpu::RenderPassColorAttachment {
            view: &self.target,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.images, &[]);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.draw(0..4, 0..self.sprites.len() as u32);
        drop(pass);
        let submission_index = self.last_frame.replace(self.queue.submit([encoder.finish()]));
        let cpu = started.elapsed();
        self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None }).unwrap();
        cpu
    }
}

fn create_pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("bare_loop.wgsl"));
    let instances = wgpu::VertexBufferLayout {
        array_stride: INSTANCE_BYTES as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Uint32, 2 => Unorm8x4],
    };
    let blend = Some(wgpu::BlendState::ALPHA_BLENDING);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(instances)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { blend, ..FORMAT.into() })],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn texture(
    [width, height]: [u32; 2],
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
    }
}

/// The images are stacked in one column.
fn upload_images(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    layout: &wgpu::BindGroupLayout,
) -> wgpu::BindGroup {
    let descriptor =
        texture([SPRITE_SIZE, SPRITE_SIZE * IMAGES as u32], wgpu::TextureUsages::TEXTURE_BINDING);
    let pixels = Vec::from_iter((0..IMAGES).flat_map(work::image));
    let view = device
        .create_texture_with_data(queue, &descriptor, Default::default(), &pixels)
        .create_view(&Default::default());
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    });
    let entries = &[
        wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
        wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
    ];
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}
