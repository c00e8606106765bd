const ICONS = Object.fromEntries([16, 32, 48, 128].map((size) => [size, `icons/${size}.png`]));

/** What every browser's manifest has. */
function common(version: string) {
  return {
    manifest_version: 3,
    name: 'Plumbline',
    version,
    description:
      'Checks the claims that you read, and shows the quotes that each verdict rests on.',
    icons: ICONS,
    action: { default_title: 'Plumbline: open the side panel', default_icon: ICONS },
    options_ui: { page: 'setup.html', open_in_tab: true },
    commands: {
      'check-claim': {
        description: 'Check the selected claim',
        suggested_key: { default: 'Alt+Shift+V' },
      },
      'check-page': { description: 'Check this page', suggested_key: { default: 'Alt+Shift+K' } },
      'clear-page': { description: 'Remove the marks from this page' },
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

export function firefoxManifest(version: string): object {
  return {
    ...common(version),
    browser_specific_settings: {
      gecko: {
        id: '{6f0c7a52-3d1e-4b8f-9a47-c25e8d913b60}',
        strict_min_version: '153.0',
        // A claim goes to the sources and the LLM that the user switches on. Nothing comes to us.
        data_collection_permissions: { required: ['websiteContent', 'searchTerms'] },
      },
    },
    background: { scripts: ['background.js'], type: 'module' },
    sidebar_action: {
      default_panel: 'panel.html',
      default_title: 'Plumbline',
      default_icon: ICONS,
      open_at_install: false,
    },
    web_accessible_resources: [{ resources: ['card.html'], matches: ['<all_urls>'] }],
  };
}
