// What Streamlit runs, again on each theme change. The stage proper comes as modules from our routes.
const mounted = new WeakMap();

function appRoot() {
  // Streamlit's own scripts show where the app is served, behind any proxy or base path.
  const marker = "/static/js/";
  const { name } = performance.getEntriesByType("resource").find((e) => e.name.includes(marker));
  return name.slice(0, name.lastIndexOf(marker));
}

export default function ({ data, parentElement }) {
  if (!mounted.has(parentElement)) {
    const address = { path: location.pathname, query: location.search };
    const loading = import(`${appRoot()}/stage/static/${data.part}.js`);
    loading.catch(() => parentElement.append("The figure could not be loaded. Please reload."));
    mounted.set(
      parentElement,
      loading.then((part) => part.mount(parentElement, data, address)),
    );
  }
  const part = mounted.get(parentElement);
  part.then((instance) => instance.refresh());
  return () => {
    mounted.delete(parentElement);
    part.then((instance) => instance.close());
  };
}
