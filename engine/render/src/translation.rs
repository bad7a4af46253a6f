//! Every shader must translate for Direct3D 12 and for WebGL2, which most machines cannot run.

use coinop_assets::{Asset, File, Shader};
use naga::back::{glsl, hlsl, pipeline_constants};
use naga::valid::{Capabilities, ValidationFlags, Validator};

const OWN: &str = "struct Params { a: f32 }\nfn shade(pixel: Pixel) -> vec4f { return picture(pixel.uv) * params.a; }";

fn sources() -> Vec<(String, String)> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/shaders");
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let own = Shader::decode(&File::from_bytes("own.wgsl", OWN)).unwrap();
    let names =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let whole = |name: String| {
        let source = match name.as_str() {
            "shaded_quad.wgsl" => crate::shading::joined(&(read("quad.wgsl") + &read(&name)), &own),
            "shaded_mesh.wgsl" => {
                crate::shading::joined(&(read("world.wgsl") + &read(&name)), &own)
            }
            "corner_lit.wgsl" => read("world.wgsl") + &read(&name),
            _ => read(&name),
        };
        (name, source)
    };
    names.map(whole).collect()
}

#[test]
fn every_shader_translates_to_hlsl_and_to_glsl_es() {
    let mut translated = 0;
    for (name, source) in sources() {
        let module = naga::front::wgsl::parse_str(&source).expect(&name);
        let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
            .validate(&module)
            .expect(&name);
        for entry in &module.entry_points {
            let (place, point) =
                (format!("{name}: {}", entry.name), (entry.stage, entry.name.as_str()));
            let (module, info) = pipeline_constants::process_overrides(
                &module,
                &info,
                Some(point),
                &Default::default(),
            )
            .expect(&place);

            let (mut text, options) = (String::new(), hlsl::Options::default());
            let only =
                hlsl::PipelineOptions { entry_point: Some((entry.stage, entry.name.clone())) };
            let written = hlsl::Writer::new(&mut text, &options, &only).write(&module, &info, None);
            assert!(written.expect(&place).entry_point_names.iter().all(Result::is_ok), "{place}");

            let version = glsl::Version::Embedded { version: 300, is_webgl: true };
            let (mut text, options) =
                (String::new(), glsl::Options { version, ..Default::default() });
            let only = glsl::PipelineOptions {
                shader_stage: entry.stage,
                entry_point: entry.name.clone(),
                multiview: None,
            };
            let writer =
                glsl::Writer::new(&mut text, &module, &info, &options, &only, Default::default());
            writer.and_then(|mut writer| writer.write()).expect(&place);
            assert!(text.starts_with("#version 300 es"));
            translated += 1;
        }
    }
    assert!(translated >= 20, "{translated}");
}
