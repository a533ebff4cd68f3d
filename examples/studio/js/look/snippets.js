// A look as code for each binding. The library writes its text from letters, digits and "=&,._-", so no string here
// needs escaping. `vignette` is null when that style is the default.

const WRITERS = {
  c: ({ puddle, vignette, opacity }) => {
    const set = (kind, type, text) => [
      `${type} ${kind} = {.struct_size = sizeof ${kind}};`,
      `pv_parse_${kind}_style("${text}", &${kind});`,
      `pv_set_${kind}_style(renderer, &${kind});`,
    ];
    return [
      "PvRenderer *renderer = pv_default_renderer();",
      set("puddle", "PvPuddleStyle", puddle),
      vignette && set("vignette", "PvVignetteStyle", vignette),
      `pv_set_vignette_opacity(renderer, ${opacity});`,
    ];
  },

  cpp: ({ puddle, vignette, opacity }) => {
    const set = (kind, text) => [
      `if (auto status = renderer.set_${kind}_style("${text}"); !status)`,
      "  std::puts(status.message());",
    ];
    return [
      "pv::Renderer renderer;",
      set("puddle", puddle),
      vignette && set("vignette", vignette),
      `renderer.set_vignette_opacity(${opacity});`,
    ];
  },

  python: ({ puddle, vignette, opacity }) => [
    "import puddle_vignette as pv\n",
    `pv.set_puddle_style("${puddle}")`,
    vignette && `pv.set_vignette_style("${vignette}")`,
    `pv.set_vignette_opacity(${opacity})`,
  ],

  csharp: ({ puddle, vignette, opacity }) => [
    "using PuddleVignette;\n",
    "var renderer = new Renderer();",
    `renderer.SetPuddleStyle(PuddleStyle.Parse("${puddle}"));`,
    vignette && `renderer.SetVignetteStyle(VignetteStyle.Parse("${vignette}"));`,
    `renderer.VignetteOpacity = ${opacity};`,
  ],

  gdscript: ({ puddle, vignette, opacity }) => {
    const set = (node, type, text) => [`${node}.style = ${type}.new()`, `${node}.style.text = "${text}"`];
    return [
      set("$WarpPuddleLayer2D", "WarpPuddleStyle", puddle),
      vignette && set("$Vignette2D", "VignetteStyle", vignette),
      `$Vignette2D.opacity = ${opacity}`,
    ];
  },
};

export const writeSnippet = (language, texts) => `${WRITERS[language](texts).flat().filter(Boolean).join("\n")}\n`;
