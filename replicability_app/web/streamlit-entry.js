// What Streamlit runs, again on each theme change. All the rest comes as modules from our routes.
/** @import { Data, mount } from "./streamlit.js" */

/** @type {WeakMap<HTMLElement, Promise<ReturnType<typeof mount>>>} */
const mounted = new WeakMap();

/** @param {HTMLElement} parent @param {Data} data */
async function load(parent, data) {
  const opened = { pathname: location.pathname, search: location.search };
  // Streamlit's own scripts show where the app is served, behind any proxy or base path.
  const { scripts } = data.frontEnd;
  const script = performance.getEntriesByType("resource").find(({ name }) => name.includes(scripts))?.name ?? "";
  const root = script.slice(0, script.lastIndexOf(scripts));
  try {
    const [host] = await Promise.all(
      ["streamlit.js", ...data.modules].map((path) => import(`${root}/stage/static/${path}`)),
    );
    return host.mount(parent, data, opened, new URL(`${root}/`).pathname);
  } catch (error) {
    parent.append("The figure could not be loaded. Please reload.");
    throw error;
  }
}

/** @param {{data: Data, parentElement: HTMLElement}} component */
export default function ({ data, parentElement }) {
  const stage = mounted.get(parentElement) ?? load(parentElement, data);
  mounted.set(parentElement, stage);
  stage.then(({ refresh }) => refresh());
  return () => {
    mounted.delete(parentElement);
    stage.then(({ close }) => close());
  };
}
