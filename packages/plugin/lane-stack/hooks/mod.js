// Generated from packages/plugin/src/mod by `npm run build`. Do not edit or merge: build it again.
function i(o,r){}export{i as register};
