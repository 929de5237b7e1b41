package sdkprovider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/providermux/providermux/examples/files/folder"
)

// note is the old implementation of files_note. It stays until the migration is
// over, so that users can roll back and the mux can compare plans.
func note() *schema.Resource {
	return &schema.Resource{
		Description: "A note, filed under an optional topic.",
		Schema: map[string]*schema.Schema{
			"name":  {Type: schema.TypeString, Required: true, ForceNew: true},
			"topic": {Type: schema.TypeString, Optional: true, ForceNew: true},
			"text":  {Type: schema.TypeString, Optional: true},
		},
		CreateContext: writeNote,
		ReadContext:   readNote,
		UpdateContext: writeNote,
		DeleteContext: remove,
	}
}

func writeNote(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	path := folder.NotePath(d.Get("topic").(string), d.Get("name").(string))
	if err := meta.(*folder.Folder).Write(path, d.Get("text").(string)); err != nil {
		return diag.FromErr(err)
	}
	d.SetId(path)
	return readNote(ctx, d, meta)
}

func readNote(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	text, found, err := meta.(*folder.Folder).Read(d.Id())
	if err != nil {
		return diag.FromErr(err)
	}
	if !found {
		d.SetId("")
		return nil
	}
	// Like most SDKv2 resources, this stores "" for an argument that is not set.
	return diag.FromErr(errors.Join(d.Set("topic", d.Get("topic")), d.Set("text", text)))
}
