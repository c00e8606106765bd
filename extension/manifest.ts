const ICONS = Object.fromEntries([16, 32, 48, 128].map((size) => [size, `icons/${size}.png`]));

/** What every browser's manifest has. */
function common(version: string) {
  return {
    manifest_version: 3,
    name: 'Plumbline',
    version,
    description: 'Select a claim and get a verdict, with the quotes that it rests on.',
    icons: ICONS,
    action: { default_title: 'Plumbline: show the checks in this window', default_icon: ICONS },
    options_ui: { page: 'setup.html', open_in_tab: true },
    commands: {
      'check-claim': {
        description: 'Check the selected claim',
        suggested_key: { default: 'Alt+Shift+V' },
      },
    },
    permissions: ['activeTab', 'contextMenus', 'scripting', 'unlimitedStorage', 'webRequest'],
    // Asked for when the user wants to check against an open tab.
    optional_permissions: ['tabs'],
    // Asked for one host at a time, when a link, a tab or a server cannot be read without it.
    optional_host_permissions: ['https://*/*', 'http://*/*'],
    content_security_policy: {
      extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'none'",
    },
  };
}

export function chromiumManifest(version: string): object {
  const manifest = common(version);
  return {
    ...manifest,
    minimum_chrome_version: '130',
    permissions: [...manifest.permissions, 'offscreen', 'sidePanel'],
    background: { service_worker: 'background.js', type: 'module' },
    side_panel: { default_path: 'panel.html' },
    web_accessible_resources: [
      { resources: ['card.html'], matches: ['<all_urls>'], use_dynamic_url: true },
    ],
  };
}
