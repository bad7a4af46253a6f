//! Checks that every shader translates for Direct3D 12 and WebGL2, which most test machines lack.

use coinop_assets::{Asset, File, Shader};
use naga::back::pipeline_constants::process_overrides;
use naga::back::{glsl, hlsl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::shading::full_source;

const GAME_SHADER: &str = "struct Params { a: f32 }\nfn shade(pixel: Pixel) -> vec4f { return picture(pixel.uv) * params.a; }";

fn sources() -> Vec<(String, String)> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/shaders");
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let game_shader = Shader::decode(&File::from_bytes("own.wgsl", GAME_SHADER)).unwrap();
    let world = ["world.wgsl", "backdrop.wgsl", "lights.wgsl"].map(read).concat();
    let names =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let complete = |name: String| {
        let source = match name.as_str() {
            "shaded_quad.wgsl" => full_source(&(read("quad.wgsl") + &read(&name)), &game_shader),
            "shaded_mesh.wgsl" => {
                full_source(&(world.clone() + &read("pbr.wgsl") + &read(&name)), &game_shader)
            }
            "vertex_lit.wgsl" | "pbr.wgsl" => world.clone() + &read(&name),
            "quad_normals.wgsl" => read("quad.wgsl") + &read(&name),
            "world.wgsl" | "backdrop.wgsl" | "lights.wgsl" => return None,
            _ => read(&name),
        };
        Some((name, source))
    };
    names.filter_map(complete).collect()
}

#[test]
fn every_shader_translates_to_hlsl_and_to_glsl_es() {
    let mut translated = 0;
    for (name, source) in sources() {
        let module = naga::front::wgsl::parse_str(&source).expect(&name);
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        let info = validator.validate(&module).expect(&name);
        for entry in &module.entry_points {
            let context = format!("{name}: {}", entry.name);
            let entry_point = Some((entry.stage, entry.name.as_str()));
            let processed = process_overrides(&module, &info, entry_point, &Default::default());
            let (module, info) = processed.expect(&context);

            let mut text = String::new();
            let options = hlsl::Options::default();
            let pipeline =
                hlsl::PipelineOptions { entry_point: Some((entry.stage, entry.name.clone())) };
            let written =
                hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None);
            let entry_names = written.expect(&context).entry_point_names;
            assert!(entry_names.iter().all(Result::is_ok), "{context}");

            let version = glsl::Version::Embedded { version: 300, is_webgl: true };
            let options = glsl::Options { version, ..Default::default() };
            let mut text = String::new();
            let pipeline = glsl::PipelineOptions {
                shader_stage: entry.stage,
                entry_point: entry.name.clone(),
                multiview: None,
            };
            let bounds = Default::default();
            let writer = glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, bounds);
            writer.and_then(|mut writer| writer.write()).expect(&context);
            assert!(text.starts_with("#version 300 es"));
            translated += 1;
        }
    }
    assert!(translated >= 20, "{translated}");
}
