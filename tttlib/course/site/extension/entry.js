// What JupyterLab asks of a prebuilt extension, written out so that no bundler is needed.
// The extension changes private methods of JupyterLab, whose version JupyterLite's pin fixes.
(window._JUPYTERLAB ??= {}).tttlib = {
  init(shared) {
    this.shared = shared;
  },
  async get() {
    const [registry] = Object.values(this.shared["@jupyterlab/docregistry"]);
    const { Context } = (await registry.get())();
    const modules = [import("./saving.js"), import("./files.js"), import("./work.js")];
    const [saving, files, work] = await Promise.all(modules);
    const activate = (app) => {
      saving.activate(app, Context.prototype);
      files.activate(app);
      work.activate(app);
    };
    return () => ({ id: "tttlib:keep-work", autoStart: true, activate });
  },
};
