"""The presets' models at their full size, with random weights and toy tokenizers. They cost what the real ones do.

python benchmarks/full_models.py FOLDER NAME...     builds them ahead of the benchmarks that take --weights FOLDER

The sizes of the models that have never been downloaded are recalled, and agree with their published weight counts.
"""

import sys
from functools import partial
from pathlib import Path

import diffusers
import torch
import transformers

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import tiny_generators
import tiny_models

NAMES = ["sofa", "armchair", "coffee table", "bookcase", "floor lamp", "rug", "plant", "painting"]
QWEN_2B = {"hidden_size": 2048, "intermediate_size": 6144, "num_hidden_layers": 28, "num_attention_heads": 16}
QWEN_4B = {"hidden_size": 2560, "intermediate_size": 9728, "num_hidden_layers": 36, "num_attention_heads": 32}


def autoencoder():
    return diffusers.AutoencoderKL(
        block_out_channels=(128, 256, 512, 512),
        down_block_types=("DownEncoderBlock2D",) * 4,
        up_block_types=("UpDecoderBlock2D",) * 4,
        layers_per_block=2,
        sample_size=512,
        force_upcast=False,  # the kinder case for the plain float16 run that ours is compared with
    )


def clip(width, layers):
    sizes = {"hidden_size": width, "intermediate_size": 4 * width, "projection_dim": width}
    return transformers.CLIPTextConfig(num_hidden_layers=layers, num_attention_heads=width // 64, **sizes)


def stable_diffusion():
    parts = {"vae": autoencoder(), "text_encoder": transformers.CLIPTextModel(clip(768, 12))}
    parts["unet"] = diffusers.UNet2DConditionModel(sample_size=64, cross_attention_dim=768)
    return like(tiny_models.stable_diffusion, **parts, requires_safety_checker=False)


def sdxl():
    unet = diffusers.UNet2DConditionModel(
        sample_size=128,
        in_channels=9,
        block_out_channels=(320, 640, 1280),
        down_block_types=("DownBlock2D", "CrossAttnDownBlock2D", "CrossAttnDownBlock2D"),
        up_block_types=("CrossAttnUpBlock2D", "CrossAttnUpBlock2D", "UpBlock2D"),
        transformer_layers_per_block=(1, 2, 10),
        attention_head_dim=(5, 10, 20),
        cross_attention_dim=2048,
        use_linear_projection=True,
        addition_embed_type="text_time",
        addition_time_embed_dim=256,
        projection_class_embeddings_input_dim=2816,
    )
    first, second = transformers.CLIPTextModel(clip(768, 12)), transformers.CLIPTextModelWithProjection(clip(1280, 32))
    return like(tiny_models.sdxl, vae=autoencoder(), text_encoder=first, text_encoder_2=second, unet=unet)


def klein():
    text = transformers.Qwen3Config(**QWEN_4B, num_key_value_heads=8, tie_word_embeddings=True)
    transformer = diffusers.Flux2Transformer2DModel(
        num_layers=5, num_single_layers=20, num_attention_heads=24, joint_attention_dim=7680, guidance_embeds=False
    )
    parts = {"vae": diffusers.AutoencoderKLFlux2(), "text_encoder": transformers.Qwen3ForCausalLM(text)}
    return like(tiny_models.klein, **parts, transformer=transformer, is_distilled=True)


def marigold():
    unet = diffusers.UNet2DConditionModel(
        sample_size=96,
        in_channels=8,
        attention_head_dim=(5, 10, 20, 20),
        cross_attention_dim=1024,
        use_linear_projection=True,
    )
    parts = {"unet": unet, "vae": autoencoder(), "text_encoder": transformers.CLIPTextModel(clip(1024, 23))}
    settings = {"prediction_type": "depth", "default_denoising_steps": 10, "default_processing_resolution": 768}
    return like(tiny_models.marigold, **parts, **settings)


def like(build_toy, **parts):
    with torch.device("cpu"):
        toy = build_toy()
    return type(toy)(**toy.components | parts)


def depth_anything():
    """The configuration's defaults are the Small model."""
    processor = transformers.DPTImageProcessor(
        size={"height": 518, "width": 518}, keep_aspect_ratio=True, ensure_multiple_of=14
    )
    return transformers.DepthAnythingForDepthEstimation(transformers.DepthAnythingConfig()), processor


def qwen_vl(sizes):
    toy, processor = tiny_models.qwen_vl()
    processor.image_processor.size = {"shortest_edge": 256**2, "longest_edge": 4096**2}
    rope = {"rope_type": "default", "mrope_section": [24, 20, 20], "mrope_interleaved": True}
    vision = {"depth": 24, "hidden_size": 1024, "intermediate_size": 4096, "out_hidden_size": sizes["hidden_size"]}
    config = transformers.Qwen3VLConfig(
        text_config=sizes | {"num_key_value_heads": 8, "rope_parameters": rope},
        vision_config=vision | {"deepstack_visual_indexes": [5, 11, 17]},
        tie_word_embeddings=True,
        **{name: value for name, value in toy.config.to_dict().items() if name.endswith("_token_id")},
    )
    return transformers.Qwen3VLForConditionalGeneration(config), processor


def grounding_dino_base():
    sizes = {"embed_dim": 128, "depths": [2, 2, 18, 2], "num_heads": [4, 8, 16, 32], "window_size": 12}
    backbone = transformers.SwinConfig(**sizes, image_size=384, out_indices=[2, 3, 4])
    return tiny_models.grounding_dino(NAMES, backbone_config=backbone)


def sam2_large():
    widths = [144, 288, 576, 1152]
    backbone = {"hidden_size": 144, "embed_dim_per_stage": widths, "blocks_per_stage": [2, 6, 36, 4]}
    backbone |= {"num_attention_heads_per_stage": [2, 4, 8, 16], "window_size_per_stage": [8, 4, 16, 8]}
    backbone = transformers.Sam2HieraDetConfig(**backbone, global_attention_blocks=[23, 33, 43])
    return tiny_models.sam2(vision_config={"backbone_config": backbone, "backbone_channel_list": widths[::-1]})


def sam(width, layers, heads):
    vision = {"hidden_size": width, "num_hidden_layers": layers, "num_attention_heads": heads}
    vision["global_attn_indexes"] = list(range(7, layers, 8))
    model = transformers.SamModel(transformers.SamConfig(vision_config=vision))
    return model, transformers.SamProcessor(transformers.SamImageProcessor())


def dinov2(width):
    config = transformers.Dinov2Config(hidden_size=width, num_attention_heads=width // 64, image_size=518)
    return transformers.Dinov2Model(config)


BUILDS = {
    "stable-diffusion": (stable_diffusion, tiny_models.stable_diffusion),
    "sdxl": (sdxl, tiny_models.sdxl),
    "klein": (klein, tiny_models.sdxl),
    "marigold": (marigold, tiny_models.marigold),
    "depth-anything": (depth_anything, tiny_models.depth_anything),
    "qwen-2b": (partial(qwen_vl, QWEN_2B), tiny_models.qwen_vl),
    "qwen-4b": (partial(qwen_vl, QWEN_4B), tiny_models.qwen_vl),
    "grounding-dino-tiny": (partial(tiny_models.grounding_dino, NAMES), tiny_models.small_grounding_dino),
    "grounding-dino-base": (grounding_dino_base, tiny_models.small_grounding_dino),
    "sam2-tiny": (tiny_models.sam2, tiny_models.sam2),
    "sam2-large": (sam2_large, tiny_models.sam2),
    "sam-huge": (partial(sam, 1280, 32, 16), partial(sam, 24, 1, 2)),
    "dinov2-small": (partial(dinov2, 384), tiny_generators.dinov2),
    "dinov2-base": (partial(dinov2, 768), tiny_generators.dinov2),
    "siglip": (partial(tiny_models.siglip, {"vocab_size": 256_000}, {}), tiny_models.small_siglip),
}
"""Each at full size, and as a toy."""


def folder_of(name, weights, tiny=False):
    """Builds the model on the GPU, unless `weights` holds it already."""
    folder = weights.resolve() / (f"{name}-tiny" if tiny else name)
    if not folder.exists():
        with torch.device("cuda" if torch.cuda.is_available() else "cpu"):
            torch.manual_seed(0)
            built = BUILDS[name][tiny]()
        stored = torch.bfloat16 if name.startswith(("klein", "qwen")) else torch.float16  # as they are published
        unfinished = folder.with_suffix(".unfinished")
        for part in built if isinstance(built, tuple) else (built,):
            (part.to(stored) if hasattr(part, "to") else part).save_pretrained(unfinished)
        unfinished.rename(folder)
    return folder


def quieten():
    for library in (transformers, diffusers):
        library.logging.disable_progress_bar()
        library.logging.set_verbosity_error()


if __name__ == "__main__":
    quieten()
    for each in sys.argv[2:]:
        folder_of(each, Path(sys.argv[1]))
