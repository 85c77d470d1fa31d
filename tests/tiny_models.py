"""Folders of the real model classes with tiny random weights, for the models that are too large to test with."""

import diffusers
import torch
import transformers
from tokenizers.pre_tokenizers import ByteLevel

BYTES = sorted(ByteLevel.alphabet())
CHAT_TEMPLATE = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n"
    "{% if message.content is string %}{{ message.content }}{% else %}{% for part in message.content %}"
    "{% if part.type == 'image' %}<|vision_start|><|image_pad|><|vision_end|>{% else %}{{ part.text }}{% endif %}"
    "{% endfor %}{% endif %}<|im_end|>\n{% endfor %}<|im_start|>assistant\n"
)
SMALL = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
SDXL_SCHEDULE = {
    "beta_start": 0.00085,
    "beta_end": 0.012,
    "beta_schedule": "scaled_linear",
    "steps_offset": 1,
    "timestep_spacing": "leading",
}


def clip_tokenizer():
    tokens = ["<|startoftext|>", "<|endoftext|>", *BYTES, *(f"{byte}</w>" for byte in BYTES)]
    return transformers.CLIPTokenizer(
        vocab={token: i for i, token in enumerate(tokens)}, merges=[], model_max_length=77
    )


def qwen_tokenizer():
    special = ["<|im_start|>", "<|vision_start|>", "<|vision_end|>", "<|image_pad|>", "<|video_pad|>"]
    tokenizer = transformers.Qwen2Tokenizer(
        vocab={token: i for i, token in enumerate(BYTES)}, merges=[], eos_token="<|im_end|>"
    )
    tokenizer.add_tokens(special, special_tokens=True)
    tokenizer.chat_template = CHAT_TEMPLATE
    return tokenizer


def _clip_config():
    sizes = {"hidden_size": 16, "intermediate_size": 16, "projection_dim": 16, "vocab_size": 2 * len(BYTES) + 2}
    return transformers.CLIPTextConfig(
        num_hidden_layers=2, num_attention_heads=2, bos_token_id=0, eos_token_id=1, pad_token_id=1, **sizes
    )


def _autoencoder(family=diffusers.AutoencoderKL, levels=2):
    return family(
        block_out_channels=(8,) * levels,
        down_block_types=("DownEncoderBlock2D",) * levels,
        up_block_types=("UpDecoderBlock2D",) * levels,
        layers_per_block=1,
        norm_num_groups=4,
        latent_channels=4,
        sample_size=32,
    )


def unet(in_channels, cross_attention_dim=16, **extra):
    return diffusers.UNet2DConditionModel(
        sample_size=16,
        in_channels=in_channels,
        block_out_channels=(8, 16),
        down_block_types=("DownBlock2D", "CrossAttnDownBlock2D"),
        up_block_types=("CrossAttnUpBlock2D", "UpBlock2D"),
        layers_per_block=1,
        norm_num_groups=4,
        attention_head_dim=2,
        cross_attention_dim=cross_attention_dim,
        **extra,
    )


def sdxl():
    conditioning = {"addition_time_embed_dim": 4, "projection_class_embeddings_input_dim": 6 * 4 + 16}
    return diffusers.StableDiffusionXLInpaintPipeline(
        vae=_autoencoder(),
        text_encoder=transformers.CLIPTextModel(_clip_config()),
        text_encoder_2=transformers.CLIPTextModelWithProjection(_clip_config()),
        tokenizer=clip_tokenizer(),
        tokenizer_2=clip_tokenizer(),
        unet=unet(9, 32, addition_embed_type="text_time", **conditioning),
        scheduler=diffusers.EulerDiscreteScheduler(**SDXL_SCHEDULE),
    )


def stable_diffusion():
    """A text-to-image model, with no channels for a mask."""
    return diffusers.StableDiffusionPipeline(
        vae=_autoencoder(),
        text_encoder=transformers.CLIPTextModel(_clip_config()),
        tokenizer=clip_tokenizer(),
        unet=unet(4),
        scheduler=diffusers.PNDMScheduler(skip_prk_steps=True, **SDXL_SCHEDULE),
        safety_checker=None,
        feature_extractor=None,
        requires_safety_checker=False,
    )


def klein():
    tokenizer = qwen_tokenizer()
    sizes = {"hidden_size": 8, "intermediate_size": 8, "head_dim": 8, "vocab_size": len(tokenizer)}
    # The pipeline reads the text encoder's 27th layer.
    text = transformers.Qwen3Config(num_hidden_layers=28, num_attention_heads=1, num_key_value_heads=1, **sizes)
    transformer = diffusers.Flux2Transformer2DModel(
        in_channels=16,
        num_layers=1,
        num_single_layers=1,
        attention_head_dim=8,
        num_attention_heads=1,
        joint_attention_dim=24,
        timestep_guidance_channels=8,
        axes_dims_rope=(2, 2, 2, 2),
        guidance_embeds=False,
    )
    return diffusers.Flux2KleinPipeline(
        scheduler=diffusers.FlowMatchEulerDiscreteScheduler(use_dynamic_shifting=True),
        vae=_autoencoder(diffusers.AutoencoderKLFlux2, levels=1),
        text_encoder=transformers.Qwen3ForCausalLM(text),
        tokenizer=tokenizer,
        transformer=transformer,
        is_distilled=True,
    )


def flux():
    """Stands for the families that the paint adapter has no recipe for."""
    text = transformers.T5Config(vocab_size=2 * len(BYTES) + 2, d_model=8, d_kv=8, d_ff=8, num_layers=1, num_heads=1)
    transformer = diffusers.FluxTransformer2DModel(
        in_channels=16,
        num_layers=1,
        num_single_layers=1,
        attention_head_dim=8,
        num_attention_heads=1,
        joint_attention_dim=8,
        pooled_projection_dim=16,
        axes_dims_rope=(2, 2, 4),
    )
    autoencoder = _autoencoder(levels=1)
    autoencoder.register_to_config(shift_factor=0.1)
    return diffusers.FluxPipeline(
        scheduler=diffusers.FlowMatchEulerDiscreteScheduler(),
        vae=autoencoder,
        text_encoder=transformers.CLIPTextModel(_clip_config()),
        tokenizer=clip_tokenizer(),
        text_encoder_2=transformers.T5EncoderModel(text),
        tokenizer_2=clip_tokenizer(),
        transformer=transformer,
    )


def marigold():
    return diffusers.MarigoldDepthPipeline(
        unet=unet(8),
        vae=_autoencoder(),
        scheduler=diffusers.DDIMScheduler(prediction_type="v_prediction", timestep_spacing="trailing"),
        text_encoder=transformers.CLIPTextModel(_clip_config()),
        tokenizer=clip_tokenizer(),
        prediction_type="depth",
        default_denoising_steps=2,
        default_processing_resolution=32,
    )


def depth_anything(estimation="relative"):
    backbone = transformers.Dinov2Config(
        hidden_size=16,
        num_hidden_layers=4,
        num_attention_heads=2,
        image_size=56,
        out_indices=[1, 2, 3, 4],
        reshape_hidden_states=False,
    )
    config = transformers.DepthAnythingConfig(
        backbone_config=backbone,
        reassemble_hidden_size=16,
        neck_hidden_sizes=[8] * 4,
        fusion_hidden_size=8,
        head_hidden_size=8,
        depth_estimation_type=estimation,
        initializer_range=0.3,
    )
    size = {"height": 56, "width": 56}
    processor = transformers.DPTImageProcessor(size=size, keep_aspect_ratio=True, ensure_multiple_of=14)
    return transformers.DepthAnythingForDepthEstimation(config), processor


def qwen_vl():
    tokenizer = qwen_tokenizer()
    token = tokenizer.convert_tokens_to_ids
    text = {"hidden_size": 16, "intermediate_size": 16, "head_dim": 16, "vocab_size": len(tokenizer)}
    text |= {"num_hidden_layers": 1, "num_attention_heads": 1, "num_key_value_heads": 1, "initializer_range": 0.5}
    text["rope_parameters"] = {"rope_type": "default", "mrope_section": [4, 2, 2], "mrope_interleaved": True}
    vision = {"hidden_size": 16, "intermediate_size": 16, "out_hidden_size": 16, "num_position_embeddings": 16}
    config = transformers.Qwen3VLConfig(
        text_config=text,
        vision_config=vision | {"depth": 1, "num_heads": 1, "deepstack_visual_indexes": [0]},
        image_token_id=token("<|image_pad|>"),
        video_token_id=token("<|video_pad|>"),
        vision_start_token_id=token("<|vision_start|>"),
        vision_end_token_id=token("<|vision_end|>"),
    )
    pictures = transformers.Qwen2VLImageProcessor(patch_size=16, size={"shortest_edge": 32**2, "longest_edge": 96**2})
    videos = transformers.Qwen3VLVideoProcessor()
    processor = transformers.Qwen3VLProcessor(pictures, tokenizer, videos, chat_template=CHAT_TEMPLATE)
    return transformers.Qwen3VLForConditionalGeneration(config), processor


def grounding_dino(names, **sizes):
    """The configuration's defaults are the model that is published as "tiny"."""
    words = ["[UNK]", "[MASK]", *sorted({*" ".join(names).split()})]
    # The model finds its phrases by BERT's own ids for these tokens.
    vocabulary = {word: 2000 + i for i, word in enumerate(words)} | {"[PAD]": 0, "[CLS]": 101, "[SEP]": 102, ".": 1012}
    tokenizer = transformers.BertTokenizer(vocab=vocabulary)
    processor = transformers.GroundingDinoProcessor(transformers.GroundingDinoImageProcessor(), tokenizer)
    return transformers.GroundingDinoForObjectDetection(transformers.GroundingDinoConfig(**sizes)), processor


def small_grounding_dino():
    backbone = transformers.SwinConfig(embed_dim=8, depths=[1] * 4, num_heads=[1] * 4, out_indices=[2, 3, 4])
    sizes = {"d_model": 32, "encoder_layers": 1, "decoder_layers": 2, "encoder_ffn_dim": 32, "num_queries": 20}
    return grounding_dino(["sofa"], backbone_config=backbone, text_config={"model_type": "bert", **SMALL}, **sizes)


def detr():
    backbone = transformers.ResNetConfig(embedding_size=8, hidden_sizes=[8] * 4, depths=[1] * 4)
    config = transformers.DetrConfig(backbone_config=backbone, d_model=32, encoder_layers=1, decoder_layers=1)
    return transformers.DetrForObjectDetection(config), transformers.DetrImageProcessor()


def sam2(**sizes):
    """The configuration's defaults are the model that is published as "tiny"."""
    return transformers.Sam2Model(transformers.Sam2Config(**sizes))


def siglip(text, vision):
    processor = transformers.SiglipProcessor(transformers.SiglipImageProcessor(), clip_tokenizer())
    return transformers.SiglipModel(transformers.SiglipConfig(text_config=text, vision_config=vision)), processor


def small_siglip():
    return siglip(SMALL, SMALL)


def saved(build, folder, **options):
    """Builds a model from a fixed seed, saves it, and returns the folder as a model's source."""
    torch.manual_seed(0)
    built = build()
    for part in built if isinstance(built, tuple) else (built,):
        part.save_pretrained(folder, **options)
    return str(folder)
